"""The site's tests need `make site` first. See the step in .ci/run."""

from contextlib import ExitStack

import pytest
from engines import chromium, firefox, webkit
from static_site import FileServer


@pytest.fixture
def files():
    server = FileServer()
    yield server
    server.stop()


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture
def start(tmp_path, downloads, monkeypatch):
    """Starts a browser. Chromium keeps its storage from one start to the next."""
    monkeypatch.setenv("NO_PROXY", "*")
    engines = {
        "chromium": lambda: chromium(tmp_path / "profile", downloads),
        "firefox": lambda: firefox(downloads),
        "webkit": webkit,
    }
    with ExitStack() as started:
        yield lambda engine="chromium": started.enter_context(engines[engine]())
