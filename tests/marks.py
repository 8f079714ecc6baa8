"""Tells the tests that use a browser from those that do not, by their fixtures."""

import asyncio

import pytest


@pytest.hookimpl(tryfirst=True)  # before -m picks among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def no_running_loop(request):
    """Playwright leaves its loop running in this thread, where `asyncio.run` would refuse."""
    playwrights = asyncio._get_running_loop()
    if not request.node.get_closest_marker("browser"):
        asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(playwrights)
