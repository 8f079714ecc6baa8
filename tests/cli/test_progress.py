import io

import pytest

from taverndice.cli import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "patience", "drawn"),
    [(Terminal, 0, True), (Terminal, 60, False), (io.StringIO, 0, False)],
)
def test_only_a_long_wait_at_a_terminal_gets_a_bar(stream, patience, drawn, monkeypatch):
    screen = stream()
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr("sys.stderr", screen)
    with progress.progress_bar(200, "Counting") as reach:
        reach(100)
        reach(200)
    shown = screen.getvalue()
    assert all(part in shown for part in ("Counting", "50%", "100%")) if drawn else not shown
