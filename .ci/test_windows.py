"""Windows' own build of Python, under Wine, from the README's one command. See `.ci/run`."""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pexpect
import pytest
from keyed import Keyed
from pypdf import PdfReader
from serving import Server

ROOT = Path(__file__).parents[1]
PYTHON = Path(os.environ["WINDOWS_PYTHON"])
WINE = "/usr/lib/wine/wine64"


def call(*command, **options):
    options = {"input": b"", "capture_output": True, "timeout": 600} | options
    done = subprocess.run(list(map(str, command)), **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


def download_wheels(folder):
    """Windows' pip gets these from a folder, because Wine has no certificates."""
    uv = [sys.executable, "-m", "uv", "pip", "compile", "--python-version", "3.11"]
    sources = [ROOT / "pyproject.toml", "-", "-c", ROOT / "constraints.txt"]
    pins = call(*uv, "--python-platform", "windows", *sources, input=b"hatchling\neditables\n")
    (folder / "pins.txt").write_bytes(pins)
    target = ["--platform", "win_amd64", "--python-version", "3.11", "--no-deps"]
    call(sys.executable, "-m", "pip", "download", *target, "-r", "pins.txt", cwd=folder)


def fill_a_gap_in_wine(folder):
    """Rust's libraries ask for ProcessPrng, which Wine 8 has only under an older name."""
    (folder / "prng.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = PYTHON / "bcryptprimitives.dll"
    call("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "prng.def", "-o", library, cwd=folder)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A copy of the project, in a folder with an awkward name, on an awkward Windows."""
    home = tmp_path_factory.mktemp("windows")
    download_wheels(home)
    fill_a_gap_in_wine(home)
    clone = home / "Zoë’s games"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(home / "wine"),
        "WINEDEBUG": "-all",
        # No .NET or Gecko, and Python's own C runtime, since NumPy needs more than Wine's has.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
        "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": f"Z:{home}",
        "PIP_COMPILE": "no",
    }
    with patch.dict(os.environ, env, clear=True):
        (home / "wine").mkdir()
        call("/usr/lib/wine/wineserver", "--persistent=120", capture_output=False)
        try:
            # Not captured: Wine's services start here, and would hold the pipes open.
            call(WINE, "winecfg", "-v", "win10", capture_output=False)
            call(WINE, "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
            assert b"version" in call(WINE, PYTHON / "python.exe", clone / "run.py", "--version")
            yield clone
        finally:
            call("/usr/lib/wine/wineserver", "--kill")


@pytest.fixture
def taverndice(clone, tmp_path):
    def taverndice(*args, **options):
        line = [clone / "run.py", "--db", "tavern.db", *args]
        return call(WINE, PYTHON / "python.exe", *line, cwd=tmp_path, **options).decode("cp1252")

    return taverndice


def test_a_game_a_backup_and_a_handout(taverndice, tmp_path):
    told = taverndice("play", "kings-dice-short", "--npc", "Zoë", "--npc", "K’tharr", "--seed", 1)
    assert "Zoë" in told and "K’tharr" in told and "\x1b" not in told
    purses = json.loads(taverndice("purses", "--json"))
    taverndice("backup", "copy.db")
    assert json.loads(taverndice("purses", "--json", "--db", "copy.db")) == purses
    assert not list(tmp_path.glob("*.db-*"))
    taverndice("handout", "crabjack", "-o", "Zoë.pdf")
    assert "Crabjack" in PdfReader(tmp_path / "Zoë.pdf").pages[0].extract_text()


@pytest.fixture
def server(clone, tmp_path, monkeypatch):
    launcher = tmp_path / "python"
    pipes = "< <(:) 2> >(cat >&2)"  # under Wine 8, Python cannot start on streams that are files
    launcher.write_text(f'#!/bin/bash\nexec {WINE} "{clone}/.venv/Scripts/python.exe" "$@" {pipes}')
    launcher.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "executable", launcher)
    running = Server(Path("tavern.db"), "--seed", 1, "--beat", 0)
    yield running
    running.kill()
    assert "Traceback" not in running.log.read_text("cp1252")


def test_a_served_table(server):
    gm, page = Keyed(server), server.gm()
    assert page.get("/static/live.js").headers["content-type"].startswith("text/javascript")
    assert "d8" in page.get("/workshop/panels/strategy").text  # which a worker works out

    # More callers than select() can hold, and each ends with a reset.
    with ExitStack() as stack:
        for _ in range(530):
            caller = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        caller.settimeout(60)
        assert caller.recv(1) == b""
    assert page.get("/healthz").text == "ok"

    ada, watching = Keyed.join(server, "Ada"), page.watch("tables")
    ada.do("start", table=gm.do("open", rules="crabjack"), person=ada.view()["me"]["id"])
    for move in ada.moves():
        ada.do(**move["send"])
    watching.until("Ada rolls")


def test_ctrl_c_in_a_console_leaves_one_whole_file(clone, tmp_path):
    line = [PYTHON / "python.exe", clone / "run.py", "serve", "--db", "tavern.db", "--port", 0]
    console = pexpect.spawn(WINE, [*map(str, line), "--no-browser"], cwd=tmp_path, timeout=120)
    console.expect("saved")
    assert list(tmp_path.glob("tavern.db-*"))
    console.sendintr()
    console.expect(pexpect.EOF)
    assert b"Traceback" not in console.before
    assert not list(tmp_path.glob("tavern.db-*"))


# Wine sends nothing when a console closes. Windows calls CtrlRoutine(2), then ends the process.
CLOSED_ON_CUE = """
import ctypes, os, threading, time
from taverndice.cli.main import main

def close_the_console():
    while not os.path.exists("cue"):
        time.sleep(0.1)
    ctypes.windll.kernel32.CtrlRoutine(2)
    os._exit(1)

threading.Thread(target=close_the_console, daemon=True).start()
main()
"""


def test_so_does_closing_the_console(clone, tmp_path):
    python = [WINE, clone / ".venv/Scripts/python.exe", "-c", CLOSED_ON_CUE]
    line = [*python, "serve", "--db", "tavern.db", "--port", "0"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(line, cwd=tmp_path, **pipes) as process:
        try:
            assert b"http" in process.stdout.readline()
            assert list(tmp_path.glob("tavern.db-*"))
        finally:
            (tmp_path / "cue").touch()
        assert process.communicate(timeout=60)[1] == b""
    assert not list(tmp_path.glob("tavern.db-*"))
