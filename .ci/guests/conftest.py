"""Guests of a tab. These tests need `make guests-site`, and run under .ci/sealed."""

from contextlib import ExitStack, closing

import pytest
import sealed_site
from engines import PICTURES, chromium
from sealed_site import BUILT, Guest, Host
from stand_in import StandIn
from static_site import FileServer


@pytest.fixture(scope="session", autouse=True)
def running_broker():
    sealed_site.check_sealed()
    PICTURES.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch, sealed_site.broker() as broker:
        patch.setenv("NO_PROXY", "*")
        yield broker


@pytest.fixture
def broker(running_broker):
    yield running_broker
    running_broker.start()


@pytest.fixture(scope="session")
def new_browser(tmp_path_factory):
    def start(*flags, **options):
        folder = tmp_path_factory.mktemp("browser")
        return chromium(folder / "profile", folder, *flags, **options)

    return start


@pytest.fixture(scope="session")
def files():
    server = FileServer(BUILT)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def shared_host(new_browser, files):
    """Python is slow to start in a tab, so tests share one. It has a Crabjack table."""
    with new_browser() as driver:
        tab = Host(driver, files)
        tab.press("The Tarred Eel")
        yield tab


@pytest.fixture
def host(shared_host, running_broker):
    running_broker.start()
    shared_host.let_them_in()
    return shared_host


@pytest.fixture(scope="session")
def phones(new_browser):
    with new_browser() as driver:
        yield driver


@pytest.fixture
def stand_in(phones):
    with closing(StandIn(phones)) as page:
        yield page


@pytest.fixture
def guest(phones):
    with ExitStack() as opened:

        def open_link(link, *size, driver=phones, **options):
            return opened.enter_context(Guest(driver, link, *size, **options))

        yield open_link
