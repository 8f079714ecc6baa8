import gc
import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from rechecking import Rechecking

from taverndice.cli.main import main
from taverndice.tavern.store import database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every server would compile the source anew
# Under nohup or "&" these are ignored, and programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return os.cpu_count() + 1  # one is usually waiting, for a page or for real pacing


def pytest_collection_finish():
    gc.freeze()  # what has been imported is not garbage


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """Every test has a campaign file of its own."""
    path = tmp_path / "tavern.db"
    monkeypatch.setenv("TAVERNDICE_DB", str(path))
    monkeypatch.setenv("COLUMNS", "80")
    for secret in ("TAVERNDICE_WEBHOOK", "TAVERNDICE_DISCORD_TOKEN"):  # a developer's real ones
        monkeypatch.delenv(secret, raising=False)
    return path


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts `serve` on a campaign, with these options. Any traceback fails the test."""
    from forking import ForkedServer  # here, since Pyodide runs the cases and has no processes

    forecasts = tmp_path_factory.getbasetemp() / "forecasts"
    forecasts.mkdir(exist_ok=True)
    started = []

    def start_server(db, *options):
        started.append(ForkedServer(forecasts, db, *options))
        return started[-1]

    yield start_server
    for server in started:
        server.kill()
    for server in started:
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def rechecked(monkeypatch):
    """Campaigns that are opened from here on work each remembered result out again."""
    monkeypatch.setattr(database, "Tracker", Rechecking)
    monkeypatch.setattr(Rechecking, "stale", [])
    yield Rechecking.stale
    assert Rechecking.stale == []


@pytest.fixture
def run():
    """Run the command, with `answers` piped in, and check its exit status."""

    def run(*args, answers=(), status=0):
        piped = "".join(f"{answer}\n" for answer in answers)
        result = CliRunner().invoke(main, list(map(str, args)), piped, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
