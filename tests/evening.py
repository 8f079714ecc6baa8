"""An evening of people pressing whatever their views offer, with every page kept up to date."""

from functools import partial
from random import Random

from taverndice.core.errors import TavernError
from taverndice.live import views
from taverndice.live.books import BOOKS, book_view
from taverndice.live.messages import COMMANDS, Message, carry_out
from taverndice.live.subscriptions import Subscriptions
from taverndice.live.viewers import Key, ShutOut
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access, cast
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.rows import table_rows
from taverndice.tavern.store.tracking import Cell
from taverndice.web.table.frames import Frames
from taverndice.web.table.parts import make_page

NAMES = ("Ada", "<b>Bram</b>", "Cora", "Dara")
# Most presses move a game on, and few end the fun. Any other verb weighs 1.
WEIGHTS = {"pick": 40, "throw": 40, "start": 20, "agree": 20, "close-betting": 10, "accept": 15}
WEIGHTS |= {
    "offer": 6,
    "undo": 3,
    "answer": 10,
    "sit": 4,
    "trick": 6,
    "rule": 20,
    "ask-to-bring": 2,
}
WEIGHTS |= dict.fromkeys(["close", "close-up", "new-code", "remove", "retire", "coins"], 0.1)
WEIGHTS |= dict.fromkeys(["open", "cash-out", "leave", "abandon", "hand-over"], 0.5)
WEIGHTS |= dict.fromkeys(["hurry", "play-out"], 0.5)


class Follower:
    """A page that is sent frames, as a browser is."""

    def __init__(self, tavern, name, key, **asked):
        self.tavern, self.asked = tavern, asked
        self.name, self.key, self.make = name, key, partial(page_or_none, name, key, asked)
        self.frames, self.parts, self.page, self.sent = Frames(), {}, None, []

    @property
    def view(self):
        """What a script or the bot would be shown in its place."""
        tavern = self.tavern
        with tavern.db.transaction("DEFERRED"):
            if self.name in BOOKS:
                return book_view(tavern, self.name, self.asked)
            return views.usual_view(tavern, self.key.holder(tavern), self.asked.get("table"))

    def show(self, page):
        self.page = page
        if frame := page and self.frames.next(page):
            self.sent.append(frame)
            self.parts |= frame.get("parts", {})


def page_or_none(name, key, asked, tavern):
    try:
        return make_page(name, key, asked, tavern)
    except ShutOut:
        return None


class Evening:
    def __init__(self, path, seed):
        self.rng, self.tavern = Random(seed), open_campaign(path, Random(seed))
        self.tavern.db.rows("PRAGMA synchronous = OFF")
        self.do = self.tavern.do
        self.do(access.OpenUp())
        self.subscriptions, self.followers = Subscriptions(self.tavern), []
        self.gm = Key("gm", self.tavern.setting("secret"))
        for name in NAMES:
            self.do(Join(token=name, name=name, brings=50_000))
            self.follow("play", Key("seat", name))
        self.ids = [access.device(self.tavern, name)[1] for name in NAMES]
        self.npc = cast.npc(self.tavern, "Old Maud")
        self.follow("play", Key("seat", NAMES[-1]), table=1)
        self.follow("screen", Key("code", self.tavern.setting("code")))
        for name in ("tables", *BOOKS):
            self.follow(name, self.gm, person=self.ids[0])
        self.followers.sort(key=lambda one: one.name)

    def follow(self, name, key, **asked):
        self.followers.append(follower := Follower(self.tavern, name, key, **asked))
        self.subscriptions.add(Cell((follower.make, self.tavern)), follower.show)

    def catch_up(self):
        for deliver, page in self.subscriptions.changes():
            deliver(page)

    def send(self, key, do, **keys):
        return carry_out(self.tavern, key.holder(self.tavern), Message(None, do, keys))

    @property
    def offered(self):
        """Every action on any page that changes the campaign, with the viewer who has it."""
        shown = [follower.view for follower in self.followers if follower.page]
        every = dict.fromkeys((view.viewer, action) for view in shown for action in view.actions)
        return [(viewer, action) for viewer, action in every if action.send["do"] in COMMANDS]

    def step(self):
        """One press, or one step of the program's. The verb, if it was accepted."""
        self.catch_up()
        at = table_rows.open_tables(self.tavern)
        steps = [step for one in at for step in npc_play.chores(self.tavern, one, "web")]
        if steps and self.rng.random() < 0.6:
            npc_play.take(self.tavern, step := self.rng.choice(steps))
            return step.command.verb
        by_verb = {}
        for viewer, action in self.offered:
            by_verb.setdefault(action.send["do"], []).append((viewer, action))
        (verb,) = self.rng.choices(list(by_verb), [WEIGHTS.get(verb, 1) for verb in by_verb])
        viewer, action = self.rng.choice(by_verb[verb])
        typed = {field.name: self.fill(field) for field in action.inputs if field.required}
        keys = action.send | typed | self.rng.choice([{}, action.shortcut or {}])
        try:
            carry_out(self.tavern, viewer, Message.of(keys))
        except TavernError:
            assert typed, action
            return None
        return verb

    def fill(self, field):
        if field.choices:
            value = self.rng.choice(field.choices)[0]
            return [value] if field.kind == "several" else value
        if field.kind == "roll":
            return str(self.rng.randint(2, 12))
        return field.value or str(self.rng.randint(1, 20))

    def view(self, key, table=None):
        return views.usual_view(self.tavern, key.holder(self.tavern), table)
