"""Marks tests by the fixtures that they use, so that nobody has to remember to."""

import pytest


@pytest.hookimpl(tryfirst=True)  # before -m picks among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
