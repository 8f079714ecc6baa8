"""The command in a process of its own, with whatever streams, bytes and signals it is given."""

import os
import subprocess
import sys

import pexpect
import pytest

from taverndice.cli.main import MODULES

COMMAND = [sys.executable, "-m", "taverndice"]


def call(*args, **env):
    return subprocess.run([*COMMAND, *args], capture_output=True, env=os.environ | env)


@pytest.mark.parametrize("command", MODULES)
def test_an_argument_that_is_not_unicode_is_refused(command, run, db):
    refusal = run(command, "add", os.fsdecode(b"Ad\xe1"), status=2).stderr
    assert r'"Ad\udce1" is not valid Unicode' in refusal
    assert not db.exists()


@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
def test_a_code_page_gets_plain_punctuation(code_page):
    shown = call("odds", "crabjack-21-half", PYTHONIOENCODING=code_page).stdout
    assert b" -0.49%" in shown and shown.isascii() and b"?" not in shown
    refusal = call("odds", "“Zoë’s” −春", PYTHONIOENCODING=code_page).stderr
    assert '"Zoë\'s" -?' in refusal.decode(code_page)


def test_closing_the_terminal_on_a_game_leaves_one_whole_file(db):
    line = ["play", "crabjack", "--player", "Ada"]
    terminal = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *line], timeout=30)
    terminal.expect(r"\?")
    assert db.with_name("tavern.db-wal").exists()
    terminal.ptyproc.fileobj.close()
    os.waitpid(terminal.pid, 0)
    terminal.ptyproc.closed = terminal.ptyproc.terminated = True
    assert list(db.parent.glob("tavern.db-*")) == []
