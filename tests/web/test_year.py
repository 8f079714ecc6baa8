"""Nights of coming and going by every way in, against a model of what each sheet is owed."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

from taverndice.cli.main import main
from taverndice.core.money import DND
from taverndice.hosts.server.addresses import Network
from taverndice.hosts.server.server import Server
from taverndice.live import views
from taverndice.live.messages import Message, carry_out
from taverndice.live.viewers import Viewer
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import debts, recaps, requests, results
from taverndice.tavern.people import access, characters, holdings
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern
from taverndice.web import limits

SITE = "http://127.0.0.1"
USUAL = 10_000
NAMES = ["Ada", "Bram", "K’tharr", "Zed"]
# How often each offered action is taken. None of them says what anyone brings.
TAKEN = {
    **dict.fromkeys(["pick", "throw", "accept", "agree-to-lend", "name-terms", "take-debt"], 6),
    **dict.fromkeys(["start", "agree", "sit", "answer-correction", "rule"], 5),
    **dict.fromkeys(["go-on", "play-on", "trick"], 1),
    **dict.fromkeys(["accuse", "correct"], 4),
    **dict.fromkeys(["offer"], 12),
    **dict.fromkeys(["ask-to-borrow", "repay"], 0.5),
    **dict.fromkeys(["cash-out", "forgive", "drop-loan", "abandon"], 0.2),
}


@dataclass
class Sheet:
    """How a character's coin and things have changed."""

    coin: int = 0
    things: Counter = field(default_factory=Counter)

    def write(self, words):
        if found := re.match(r"([+−])((?:\d[\d,]* \wp ?)+)", words):
            self.coin += DND.parse(found[2]) * (1 if found[1] == "+" else -1)
        self.things.update(re.findall(r"gains (.+?) from", words))
        self.things.subtract(re.findall(r"loses (.+?) to", words))


class Year:
    """The model knows only what people said that they bring, and what recaps told them."""

    def __init__(self, db, http, rng):
        self.tavern, self.http, self.rng = open_campaign(db), http, rng
        self.gm, self.code = self.tavern.setting("secret"), self.tavern.setting("code")
        self.keys, self.ids, self.done = [], count(), Counter()
        self.brought, self.last_had = {}, {}  # by person: in a visit, and between visits
        self.asked = {}  # by request: what allowing it means
        self.recaps = 0
        self.sheets = defaultdict(Sheet)  # by person, from the lines that they were given as new
        self.truth = defaultdict(Sheet)  # from their purses, and from what was seized

    def amount(self):
        return self.rng.choice([0, 150, 2_000, 9_000])

    def perhaps(self):
        return self.rng.choice([None, self.amount()])

    def name(self):
        """Someone's present name, spelled any way, or a newcomer's."""
        known = [who.name for who in characters.everyone(self.tavern, "player", retired=True)]
        name = self.rng.choice(known + NAMES[len(known) :])
        return self.rng.choice([name, name.upper(), name.replace("’", "'")])

    def id_of(self, name):
        return (who := characters.find(self.tavern, name)) and who.id

    def send(self, key, do, **keys):
        message = {"id": f"m{next(self.ids)}", "do": do} | keys
        reply = self.http.post("/api/v1/do", json=message, headers=bearer(key))
        assert reply.status_code < 500, reply.text
        self.done[do] += reply.is_success
        return reply.is_success

    def terminal(self, *args, answers=""):
        result = CliRunner().invoke(main, list(map(str, args)), answers, catch_exceptions=False)
        self.done[f"terminal {args[0]}"] += not result.exit_code
        if args[0] in ("cash-out", "close-up", "downtime"):
            for line in result.stdout.splitlines():
                self.write_down(re.sub("^(Left earlier|Between visits|For the sheet): ", "", line))
        return not result.exit_code

    def write_down(self, line):
        for who in characters.everyone(self.tavern, "player", retired=True):
            if (words := line.removeprefix(f"{who.name} ")) != line and "already told" not in line:
                self.sheets[who.id].write(words)

    def read_phone(self, person=None):
        """Some do it at once, and some only nights later."""
        viewer = Viewer(person or self.id_of(self.name()) or characters.THE_HOUSE)
        for panel in views.usual_view(self.tavern, viewer).panels:
            if panel.copy:
                self.write_down(panel.copy)
                carry_out(self.tavern, viewer, Message.of(panel.actions[0].send))
                self.done["written-down"] += 1

    def after_asking(self, name, how, amount):
        """What it means now, unless it waits for a nod."""
        new = [request for request in requests.waiting(self.tavern) if request.id not in self.asked]
        for request in new:
            self.asked[request.id] = (self.id_of(name) or name, how, amount)
        return None if new else (name, how, amount)

    # Each of these does something, and gives whose purse it speaks of, how, and the figure.

    def join(self):
        name, brings = self.name(), self.perhaps()
        brings = brings if self.id_of(name) not in self.brought else self.amount()
        meant = None if self.id_of(name) in self.brought else brings
        if self.rng.random() < 0.5:
            keys = {"code": self.code, "name": name, "brings": brings}
            self.keys.append(self.http.post("/api/v1/join", json=keys).json()["key"])
        else:
            self.http.cookies.clear()
            self.http.get(f"/?code={self.code}")
            typed = {
                "code": self.code,
                "name": name,
                "brings": f"{brings} cp" * (brings is not None),
            }
            assert self.http.post("/join", data=typed, headers={"origin": SITE}).is_success
            self.keys += self.http.cookies.values()
        return self.after_asking(name, "begin", meant)

    def ask(self):
        key, amount = self.phone(), self.perhaps()
        if not (me := self.view(key).get("me")):
            return None
        again = (before := requests.of_person(self.tavern, me["id"])) and before.amount == amount
        if self.send(key, "ask-to-bring", person=me["id"], amount=amount) and not again:
            return self.after_asking(me["name"], "add", amount)
        return None

    def answer(self):
        for request in requests.waiting(self.tavern)[:1]:
            allow = self.rng.random() < 0.9
            if self.send(self.gm, "answer", knock=request.id, allow=allow) and allow:
                return self.asked[request.id]
        return None

    def seat(self):
        name, brings = self.name(), self.perhaps()
        if self.send(self.gm, "seat", table=self.table(), name=name, brings=brings):
            return name, "set", brings
        return None

    def add_player(self):
        name, brings = self.name(), self.perhaps()
        if self.send(self.gm, "add-player", name=name, brings=brings):
            return name, "begin", brings
        return None

    def purses(self):
        name, amount = self.name(), self.amount()
        verb = self.rng.choice(["set", "give", "take", "credit"])
        if self.rng.random() < 0.5:
            done = self.terminal("purses", verb, name, f"{amount} cp")
        else:
            do = "set-purse" if verb == "set" else verb
            done = self.send(self.gm, do, person=self.id_of(name), amount=amount)
        return (name, "set", amount) if done and verb == "set" else None

    def play_in_the_terminal(self):
        name, brings = self.name(), self.rng.choice([None, 9_000])
        asked = "" if self.id_of(name) in self.brought else f"{brings} cp\n" if brings else "\n"
        game = ["--player", name, "--stake", "1", "--seed", self.rng.randrange(99)]
        self.terminal("play", "crabjack", *game, answers=asked + "d12\n\n")
        return name, "begin", brings

    def downtime(self):
        terms = ["--brings", "30", "--bet", "10", "--days", 1, "--seed", self.rng.randrange(99)]
        if self.terminal("downtime", name := self.name(), "crabjack", *terms):
            return name, "begin", 3_000
        return None

    def cash_out(self):
        self.terminal("cash-out", self.name())

    def rename(self):
        self.send(
            self.gm, "rename", person=self.id_of(self.name()), name=f"O’Guard {next(self.ids)}"
        )

    def open(self):
        rules, house = (
            self.rng.choice(["crabjack", "crabjack", "kings-dice-short"]),
            self.id_of(self.name()),
        )
        self.send(
            self.gm,
            "open",
            rules=rules,
            house=self.rng.choice([None, house]),
            stake=120,
            pauses=True,
        )

    def allow_tricks(self):
        self.send(self.gm, "allow-tricks", table=self.table(), allowed=True)

    def spend_on_credit(self):
        if (who := characters.find(self.tavern, self.name())) and not who.away:
            self.send(self.gm, "credit", person=who.id, amount=20_000)
            self.send(self.gm, "take", person=who.id, amount=max(who.purse, 0) + 700)

    def lend(self):
        thing = self.rng.choice([None, f"ring {next(self.ids)}", f"axe {next(self.ids)}"])
        terms = {"amount": 300, "repay": self.rng.choice([None, 450]), "thing": thing}
        self.send(self.gm, "lend", person=self.id_of(self.name()), lender=self.holder(), **terms)

    def holder(self):
        return self.rng.choice(["The house", "Old Maud", self.name(), self.name()])

    def collect(self):
        if not (standing := debts.standing(self.tavern)):
            return
        debt = self.rng.choice(standing)
        step = self.rng.choice(["repay", "repay", "forgive", "seize", "pass"])
        rest = {"repay": self.rng.choice([[], ["1 gp"]]), "pass": ["--to", self.holder()]}
        if self.terminal("purses", step, debt.id, *rest.get(step, [])):
            self.done[step] += 1
            if step == "seize":
                self.truth[debt.debtor.id].things[debt.thing] -= 1
                self.truth[debt.holder.id].things[debt.thing] += 1

    def offer_debt(self):
        for debt in debts.standing(self.tavern)[-1:]:
            self.send(self.gm, "pass-debt", debt=debt.id, to=self.name())

    def retire(self):
        back = self.rng.random() < 0.5
        self.send(self.gm, "retire", person=self.id_of(self.name()), back=back)

    def real_dice(self):
        real = self.rng.random() < 0.5
        self.send(self.gm, "real-dice", person=self.id_of(self.name()), real=real)

    def undo(self):
        self.terminal("undo")

    def act(self):
        key = self.rng.choice([self.gm, *[self.phone()] * 4])
        offered = [
            action for action in self.view(key).get("actions", []) if action["send"]["do"] in TAKEN
        ]
        kinds = Counter(action["send"]["do"] for action in offered)
        weights = [TAKEN[action["send"]["do"]] / kinds[action["send"]["do"]] for action in offered]
        for action in filter(None, self.rng.choices([*offered, None], [*weights, 2])):
            typed = {
                field["name"]: self.fill(field)
                for field in action.get("fields", [])
                if field["required"]
            }
            assert self.send(key, **action["send"] | typed) or typed, action

    def fill(self, asked):
        if asked["choices"]:
            return self.rng.choice(asked["choices"])[0]
        return self.rng.choice(["3", "7", "12", "40"])

    def phone(self):
        held = {access.device(self.tavern, key): key for key in self.keys}
        newest = {device[1]: key for device, key in held.items() if device and device[1]}
        return self.rng.choice([*newest.values()] or [self.code])

    def table(self):
        return self.rng.choice(table_rows.open_tables(self.tavern) or [1])

    def view(self, key):
        return self.http.get("/api/v1/view", headers=bearer(key)).json()

    def check(self, meant):
        name, how, figure = meant or (None, None, None)
        named = self.id_of(name) if isinstance(name, str) else name
        filed = [*reversed(recaps.earlier(self.tavern, 3))]
        filed = [recap for recap in filed if recap.id > self.recaps]
        self.recaps = max([self.recaps, *(recap.id for recap in filed)])
        for who in characters.everyone(self.tavern, "player", retired=True):
            said = figure if who.id == named else None
            net = results.unfiled_sum(self.tavern, who.id) or 0
            lines = {
                recap.kind: line
                for recap in filed
                for line in recap.totals
                if line.person.id == who.id
            }
            if who.id not in self.brought:
                for kind in lines.keys() - {"downtime"}:  # gifts between visits
                    self.last_had[who.id] += lines[kind].net
                    self.truth[who.id].coin += lines.pop(kind).net
                if lines or not who.away:
                    before = self.last_had.pop(who.id, USUAL)
                    self.brought[who.id] = before if said is None else said
            elif said is not None and how != "begin":
                self.brought[who.id] = said - net if how == "set" else self.brought[who.id] + said
            for line in lines.values():
                assert who.away and not who.purse
                assert who.last_had - self.brought[who.id] == line.net
                assert line.owes == sum(debt.owed for debt in debts.owed_by(self.tavern, who.id))
                self.truth[who.id].coin += who.last_had - self.brought.pop(who.id)
                self.last_had[who.id] = who.last_had
                self.done.update(visits=1, debts=bool(line.owes))
            if who.away:
                assert who.would_bring == self.last_had[who.id] + net
            else:
                wealth = who.purse + holdings.held(self.tavern, who.id)
                assert wealth - self.brought[who.id] == net


def bearer(key):
    return {"authorization": f"Bearer {key}"}


STEPS = {
    Year.act: 110,
    Year.answer: 6,
    Year.purses: 8,
    Year.cash_out: 5,
    **dict.fromkeys([Year.join, Year.ask, Year.seat], 4),
    **dict.fromkeys([Year.add_player, Year.open, Year.undo], 2),
    **dict.fromkeys([Year.lend, Year.collect, Year.read_phone, Year.real_dice], 5),
    **dict.fromkeys([Year.offer_debt, Year.retire], 2),
    Year.allow_tricks: 3,
    Year.downtime: 3,
    **dict.fromkeys([Year.play_in_the_terminal, Year.rename, Year.spend_on_credit], 1),
}
WANTED = {
    "visits",
    "debts",
    *("lend", "name-terms", "agree-to-lend", "repay", "forgive", "seize", "pass", "take-debt"),
    *("retire", "written-down"),
    "accept",
    "rename",
    "correct",
    "rule",
    "close-up",
    "ask-to-bring",
} | {f"terminal {command}" for command in ("play", "undo", "downtime", "cash-out")}


async def nothing_beside(served):
    pass


@pytest.mark.long
@pytest.mark.parametrize("seed", [1])
def test_each_sheet_is_told_what_was_left_with_less_what_was_brought(db, monkeypatch, seed):
    monkeypatch.setattr(limits.Rate, "spend", lambda *_: None)
    monkeypatch.setattr(Tavern, "now", 1_800_000_000)
    (founded := open_campaign(db)).do(access.OpenUp())
    founded.db.close()
    server = Server(
        db, Network(80), 3_600, nothing_beside, partial(open_campaign, rng=Random(seed))
    )
    with TestClient(server.app, SITE) as http:
        year = Year(db, http, Random(seed))
        for number in range(1, 3_000):
            if number > 600 and set(+year.done) >= WANTED:
                break
            (step,) = year.rng.choices([*STEPS], [*STEPS.values()])
            meant = step(year)
            with year.tavern.db.transaction("DEFERRED"):
                year.check(meant)
            if number % 300 == 0:
                year.send(year.gm, "close-up", games=year.rng.choice(["play", "time", "return"]))
                year.check(None)
            if number % 200 == 0:
                monkeypatch.setattr(Tavern, "now", Tavern.now + 7 * 86_400)
        year.terminal("close-up", "--games", "play")
        year.check(None)
    assert not year.brought and audit.faults(year.tavern) == []
    assert set(+year.done) >= WANTED
    assert any(event.kind == "credit-covered" for event in year.tavern.events_after(0))
    for who in characters.everyone(year.tavern, "player", retired=True):
        year.read_phone(who.id)
        assert year.sheets[who.id] == year.truth[who.id]
    year.tavern.db.close()
