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


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_serves_and_prints(source, tmp_path, db, monkeypatch):
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--no-compile"]
    call(*pip, "-c", ROOT / "constraints.txt", source(tmp_path))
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
