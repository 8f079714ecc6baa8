"""The big screen's own key, which only watches, and whether it shows the room code."""

import hmac

from taverndice.tavern.people.access import new_token
from taverndice.tavern.tavern import Command, Tavern, tracked


@tracked
def key(tavern: Tavern) -> str:
    """It outlasts a new room code, and falls with the game master's secret."""
    secret = tavern.setting("secret")
    issue = f"screen {tavern.setting('screen_issue')}"
    return secret and hmac.new(secret.encode(), issue.encode(), "sha256").hexdigest()[:32]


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
