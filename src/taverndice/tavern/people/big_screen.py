"""The big screen's own key, which only watches, and whether it shows the room code."""

from taverndice.tavern.people.access import lesser_key, new_token
from taverndice.tavern.tavern import Command, Tavern, tracked


@tracked
def key(tavern: Tavern) -> str:
    return lesser_key(tavern, f"screen {tavern.setting('screen_issue')}")


def hides_code(tavern: Tavern) -> bool:
    return bool(tavern.setting("screen_hides_code"))


class HideCode(Command):
    verb = "hide-code"
    in_night = False
    hidden: bool

    def run(self, tavern: Tavern) -> None:
        tavern.set("screen_hides_code", "yes" if self.hidden else "")


class NewScreenKey(Command):
    verb = "new-screen-key"
    in_night = False

    def run(self, tavern: Tavern) -> None:
        tavern.set("screen_issue", new_token())
