"""The command in a process of its own, with whatever streams, bytes and signals it is given."""

import os
import subprocess
import sys

import pexpect
import pytest

from taverndice.cli.main import MODULES
from taverndice.cli.output import column_lines

COMMAND = [sys.executable, "-m", "taverndice"]


def call(*args, **env):
    return subprocess.run([*COMMAND, *args], capture_output=True, env=os.environ | env)


@pytest.mark.parametrize("command", MODULES)
def test_an_argument_that_is_not_unicode_is_refused(command, run, db):
    refusal = run(command, "add", os.fsdecode(b"Ad\xe1"), status=2).stderr
    assert r'"Ad\udce1" is not valid Unicode' in refusal
    assert not db.exists()


@pytest.mark.parametrize(
    ("code_page", "spelt"), [("cp437", '"Zoë\'s" -Chun'), ("cp1252", "“Zoë’s” -Chun")]
)
def test_what_a_code_page_lacks_is_spelt_in_ascii(code_page, spelt):
    shown = call("odds", "crabjack-21-half", PYTHONIOENCODING=code_page).stdout
    assert b" -0.49%" in shown and b"?" not in shown
    refusal = call("odds", "“Zoë’s” −春", PYTHONIOENCODING=code_page).stderr
    assert spelt in refusal.decode(code_page)


def test_columns_line_up_whatever_the_script_and_read_no_markup():
    rows = [["春春", 1], ["Zoe\N{COMBINING DIAERESIS}", 20], ["[b]:o:", 300]]
    lines = ["  春春      1", "  Zoe\N{COMBINING DIAERESIS}      20", "  [b]:o:  300"]
    assert column_lines(rows, "<>") == lines


def test_closing_the_terminal_on_a_game_leaves_one_whole_file(db):
    line = ["play", "crabjack", "--player", "Ada"]
    terminal = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *line], timeout=30)
    terminal.expect(r"\?")
    assert db.with_name("tavern.db-wal").exists()
    terminal.ptyproc.fileobj.close()
    os.waitpid(terminal.pid, 0)
    terminal.ptyproc.closed = terminal.ptyproc.terminated = True
    assert list(db.parent.glob("tavern.db-*")) == []
