import pytest


@pytest.fixture(autouse=True)
def system_fonts(monkeypatch):
    """The fonts that the system has: none, until a test adds some."""
    installed = []
    monkeypatch.setattr("find_system_fonts_filename.get_system_fonts_filename", lambda: installed)
    return installed
