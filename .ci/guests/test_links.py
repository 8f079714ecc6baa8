"""The links that a game master gives out: for screens, and after a change of address."""

from engines import Page
from sealed_site import close_window
from selenium.webdriver.common.by import By
from static_site import FileServer, Tab


class Framed(Tab):
    """The site inside another site's page."""

    @property
    def window(self):
        outer = Page.driver.fget(self)
        outer.switch_to.frame(outer.find_element(By.TAG_NAME, "iframe"))
        return outer


def test_only_a_big_screen_can_be_framed(host, phones, tmp_path):
    def in_a_tabletop(link):
        frame = f'<iframe src="{link}" width="1200" height="600"></iframe>'
        name = f"{len(tabletop.asked)}.html"
        (tmp_path / name).write_text(frame)
        return Framed(phones, tabletop.url.replace("127.0.0.1", "localhost") + name, 1280, 800)

    tabletop = FileServer(tmp_path)
    screen = in_a_tabletop(host.screen_link)
    screen.shows("The Tarred Eel")
    screen.find("main[data-live]")
    close_window(screen)
    for link in (host.link, host.link.partition("#")[0]):
        refused = in_a_tabletop(link)
        refused.says("Only a big screen can be shown inside another page")
        close_window(refused)
    tabletop.stop()


def test_a_shared_screen_joins_as_a_phone_does(host, guest):
    link = host.find("a[href*='shared?key=']").get_property("href")
    tablet = guest(link, 1000, 800)
    tablet.find("main[data-view=shared][data-live]")
    tablet.shows("The Tarred Eel")


def test_a_new_address_is_told_only_to_seated_phones(host, guest):
    old = host.link
    seated, at_the_door = host.admit(guest(old), "Loyal"), guest(old)
    at_the_door.join("Loyal").shows("Waiting for the game master")
    host.send("new-address")
    host.wait(lambda: host.link != old, "a new link")
    at_the_door.says("has changed the tavern’s address")
    seated.wait(lambda: host.name in seated.window.current_url, "the new address")
    seated.is_in()
    seated.shows("Loyal")
    host.press("Refuse")
    guest(old).says("The game master’s tab is closed")
