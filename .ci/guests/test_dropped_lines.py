"""Each way in which a line drops, and how it is named and mended."""

import pytest
from far_network import FarNetwork
from sealed_site import HERE, asleep, relay

HIDE = """
window.timers = { setTimeout, setInterval, requestAnimationFrame };
for (const name in timers) window[name] = () => 0;
document.addEventListener("visibilitychange", () => (window.wasHidden ||= document.hidden));
"""


def bet_unheard(phone):
    phone.tap("Bet 5 gp")
    phone.says("The line to the game master has dropped")


def has_bet_once(phone):
    phone.is_in()
    phone.find("main:not(.busy)")
    phone.shows("95 gp")
    assert not phone.driver.execute_script("return document.querySelector('#toast.error')")


def test_a_sleeping_host(host, guest):
    phone = host.admit(guest(host.link), "Patient")
    with asleep(host.window):
        bet_unheard(phone)
        phone.says("The game master’s tab is closed, or asleep")
    has_bet_once(phone)
    phone.play_out()


def test_a_locked_phone(host, guest, new_browser):
    with new_browser() as driver, guest(host.link, driver=driver) as phone:
        host.admit(phone, "Sleepy")
        assert host.asks_before_closing()
        with asleep(driver):
            host.wait(lambda: not host.asks_before_closing(), "no guests")
        phone.press("Bet 5 gp")
        has_bet_once(phone)
        phone.play_out()


def test_a_broker_that_restarts(host, guest, broker):
    seated = host.admit(guest(host.link), "Early")
    broker.stop()
    host.shows(f"The broker, {HERE}, cannot be reached")
    host.picture("door-no-broker")
    late = guest(host.link)
    late.says("The broker cannot be reached")
    seated.press("Bet 5 gp")
    seated.play_out()
    broker.start()
    host.admit(late, "Late")
    assert "cannot be reached" not in host.everything()


def test_a_name_that_the_broker_still_holds_is_given_back(host, stand_in, guest):
    """The stand-in is the tab as it was before a reload, whose end the broker has not heard of."""
    link, name = host.link, host.name
    token = "return Object.entries(sessionStorage).find(([key]) => key.includes('token'))[1]"
    host.shut_door()
    stand_in.do("host", {"name": name, "token": host.window.execute_script(token)})
    host.let_them_in()
    guest(link).find("[action=join]")


def test_the_game_goes_on_behind_another_tab(host, guest):
    """Its timers are stopped altogether, where a browser only slows them."""
    phone = host.admit(guest(host.link), "Unwatched")
    driver = host.window
    driver.execute_script(HIDE)
    driver.switch_to.new_window("tab")
    phone.reload()
    phone.press("Bet 5 gp")
    phone.play_out()
    driver.close()
    assert host.window.execute_script("Object.assign(window, timers); return wasHidden")


@pytest.fixture
def far(tmp_path):
    with FarNetwork(tmp_path) as network:
        yield network


def test_a_guest_who_needs_a_relay_and_changes_network(host, guest, new_browser, far, tmp_path):
    with (
        new_browser(*far.FLAGS, program=far.chromium) as driver,
        guest(host.link, driver=driver, served_at=far.SITE) as phone,
    ):
        phone.says("This network allows no direct connection")
        with relay(tmp_path):
            host.admit(phone, "Far")
            far.unplug()
            bet_unheard(phone)
            far.plug_in()
            has_bet_once(phone)
            phone.play_out()
