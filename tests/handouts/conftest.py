import pytest

from taverndice.handouts import spare_fonts


@pytest.fixture(autouse=True)
def system_fonts(monkeypatch):
    """The fonts that the system has: none, until a test adds some."""
    installed = []
    monkeypatch.setattr(spare_fonts, "get_system_fonts_filename", lambda: installed)
    return installed
