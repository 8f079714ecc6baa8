"""The manual's examples, run as a reader would run them, each page in a folder of its own."""

import doctest
import io
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from taverndice.cli.main import MODULES, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


class Screen(io.StringIO):
    encoding = "utf-8"


class Reader(io.StringIO):
    """Answers each question with what the page shows after it."""

    def __init__(self, screen, lines):
        super().__init__()
        self.screen, self.lines = screen, iter(lines)

    def readline(self, limit=-1):
        question = self.screen.getvalue().rpartition("\n")[2].rstrip()
        shown = next((line for line in self.lines if line.startswith(question)), None)
        return "" if shown is None else shown.removeprefix(question).strip() + "\n"


def tidy(text):
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines() if line.strip())


def run_example(command, shown, monkeypatch):
    program, *args = shlex.split(command)
    assert program == "taverndice"
    screen = Screen()
    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(sys, "stdin", Reader(screen, shown.splitlines()))
        patch.setattr(sys, "stdout", screen)
        patch.setattr(sys, "stderr", screen)
        main(args)
    expected = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", tidy(shown))))
    assert re.fullmatch(expected, tidy(screen.getvalue()), re.DOTALL), screen.getvalue()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for language, title, body in BLOCK.findall(text):
        if title:
            Path(title).write_text(body, "utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example).failed
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                run_example(command, shown, monkeypatch)
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists()


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert [name for name in MODULES if f"`{name}" not in manual] == []
