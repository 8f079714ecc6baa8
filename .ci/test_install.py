"""The product as a stranger installs it: in a clean environment, far from this checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from serving import Server

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
MADE_HERE = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist", "node_modules")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """So that a developer's own campaign, and their Discord, are left alone."""
    for secret in ("TAVERNDICE_WEBHOOK", "TAVERNDICE_DISCORD_TOKEN"):
        monkeypatch.delenv(secret, raising=False)
    monkeypatch.setenv("TAVERNDICE_DB", str(tmp_path / "tavern.db"))
    return tmp_path / "tavern.db"


@pytest.fixture(autouse=True)
def no_compiler_and_no_checkout(monkeypatch):
    monkeypatch.setenv("PIP_ONLY_BINARY", ":all:")
    monkeypatch.setenv("PIP_COMPILE", "no")
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_the_one_command_sets_up_once_from_the_pins(tmp_path, monkeypatch):
    clone = tmp_path / "Zoë’s games"
    shutil.copytree(ROOT, clone, ignore=MADE_HERE)
    monkeypatch.chdir(tmp_path)
    assert "Paid" in call(sys.executable, clone / "run.py", "play", "crabjack", "--npc", "Grum")

    installed = call(
        clone / ".venv" / SCRIPTS / "python", "-m", "pip", "freeze", "--exclude-editable"
    )
    pins = (ROOT / "constraints.txt").read_text().split()
    assert set(installed.lower().replace("_", "-").split()) <= set(pins), "run make pins"

    call(sys.executable, clone / "run.py", "serve", "--discord", "--help")
    monkeypatch.setenv("PIP_NO_INDEX", "yes")  # a game room, with no internet
    call(sys.executable, clone.rename(tmp_path / "moved") / "run.py", "backup", "copy.db")
    assert Path("copy.db").exists()
    call(sys.executable, "moved/run.py", "serve", "--discord", "--help")
    call(tmp_path / "moved/.venv" / SCRIPTS / "python", "-c", "import taverndice.chat.bot.client")
    (tmp_path / "moved/constraints.txt").write_text("click==99")
    failed = subprocess.run([sys.executable, "moved/run.py"], capture_output=True, timeout=300)
    assert b"Setting up failed" in failed.stderr.splitlines()[-1]


def test_an_installed_copy_plays_serves_and_prints(tmp_path, db, monkeypatch):
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / SCRIPTS
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "install"]
    call(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)  # by way of the sdist
    call(*pip, "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")  # an old Windows console
    monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")
    monkeypatch.setenv("PYTHONWARNINGS", "error::EncodingWarning:taverndice")
    npcs = ["--npc", "Old Maud", "--npc", "春"]
    assert "Paid" in call(scripts / "taverndice", "play", "kings-dice-short", *npcs)
    call(scripts / "taverndice", "handout", "crabjack", "-o", "a.pdf")
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    monkeypatch.setattr(sys, "executable", str(scripts / "python"))
    server = Server(db)
    try:
        gm = server.gm()
        for path in ("/gm", "/workshop", "/static/live.js", "/static/fonts/vollkorn-bold.woff2"):
            assert gm.get(path).status_code == 200
    finally:
        server.kill()
    if shutil.which("git") and (ROOT / ".git").exists():
        call(*pip, "--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}")
        call(scripts / "taverndice", "handout", "kings-dice", "-o", "b.pdf")
