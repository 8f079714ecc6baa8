"""A secret changes nothing that others receive.

An evening with secrets is played beside an honest one, which is sent the same public commands and
fed the faces that were shown.
"""

import os
from collections import deque
from random import Random

import pytest
from evening import NAMES, Evening

from taverndice.analysis import table_sums
from taverndice.live import views
from taverndice.live.as_json import as_json
from taverndice.live.viewers import WATCHER, Key, Viewer
from taverndice.tavern import audit, luck
from taverndice.tavern.economy import recap_reports, recaps
from taverndice.tavern.people import access, cast, places
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.people.notes import KeepNotes
from taverndice.tavern.people.traits import SetHabit, SetTraits
from taverndice.tavern.play.cheating import faces
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.cheating.tricks import AllowTricks, PutAway, Ready
from taverndice.tavern.play.cheating.witnesses import KeepQuiet
from taverndice.tavern.play.dealing import hints
from taverndice.tavern.play.dealing.rulings import Rule
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.scene_changes import SetScene
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM, Tavern

STEPS = 30
SEEDS = range(int(os.environ.get("EVENINGS", "1")))  # more, for a longer search
SECRET = {"trick", "traits", "habit", "crooked", "notes", "set-scene"}
# What people may press. The rest would give someone else a secret, or end the chance of any.
PRESSED = {"start", "agree", "pick", "throw", "offer", "accept", "withdraw", "close-betting"}
PRESSED |= {"deal-in"}
PRESSED |= {"pause", "void-bet", "undo", "go-on", "correct", "answer-correction", "accuse", "rule"}


class SteadyHand(Random):
    """No check is fumbled."""

    def randint(self, lowest, highest):
        return highest if highest == 20 else super().randint(lowest, highest)


class Twin(Evening):
    def __init__(self, path, seed, rules):
        super().__init__(path, seed)
        ada, bram, *_ = self.ids
        self.sharp = cast.npc(self.tavern, "Bosun Harrow")
        sitters = [ada, bram, self.npc, self.sharp]
        self.send(self.gm, "open", rules=rules, sitters=sitters, stake="2")
        self.send(self.gm, "allow-tricks", table=1, allowed=True)
        for person in self.ids:
            self.do(SetTraits(person=person, sleight=30, notice=0))

    def share_a_screen(self):
        """Ada and Bram put their phones away, and Bram has real dice."""
        for name in NAMES[:2]:
            self.do(access.Forget(token=name))
        self.send(self.gm, "real-dice", person=self.ids[1], real=True)
        self.follow("shared", Key("shared", sharing.key(self.tavern, 1)), more=self.ids[0])

    @property
    def offered(self):
        return [pair for pair in super().offered if pair[1].send["do"] in PRESSED]

    def received(self, knowers):
        """Everything that has reached, or would reach, those who are not in on it."""
        self.catch_up()
        with self.tavern.db.transaction("DEFERRED"):
            return self._received(knowers)

    def _received(self, knowers):
        tavern, found = self.tavern, {}
        for number, follower in enumerate(self.followers):
            if follower.page and follower.view.viewer.actor not in knowers:
                found[number] = follower.sent, as_json(follower.view)
                follower.sent = []
        for played in matches.past_games(tavern, 2):
            found["record", played.id] = matches.record(tavern, played).text()
            for who in set(self.ids) - knowers:
                asked = tries(played, who)
                found["refusals", played.id, who] = [
                    tavern.refusal(question, who) for question in asked
                ]
                if not tavern.refusal(hints.AskForHint(game=played.id), who):
                    found["hint", played.id, who] = table_sums.hint(played.state)
        return found

    def summed_up(self):
        tavern = self.tavern
        return [
            (
                recap_reports.data(recap),
                recap_reports.text(recap, tavern.coins),
                recap_reports.spreadsheet(recap, tavern.coins),
                luck.luck(tavern, recap),
                luck.tally(tavern, recap),
            )
            for recap in (recaps.recap(tavern), recaps.evening(tavern), *recaps.earlier(tavern))
        ]


def tries(played, who):
    """What someone might send to find out whether there is a secret."""
    yield from (Rule(game=played.id, ruling="void"), KeepQuiet(person=who, game=played.id))
    yield Accuse(person=who, game=played.id)
    for seat in range(len(played.owners)):
        at = {"game": played.id, "seat": seat}
        yield from (Ready(**at, kind="switch"), PutAway(**at), Accuse(person=who, **at))


def assert_only_its_players_own_is_added(night):
    shared, watched = (
        as_json(views.view(night.tavern, viewer, 1)) for viewer in (Viewer(None, shared=1), WATCHER)
    )
    own = set(night.ids[:2])
    assert {who["id"] for who in shared.pop("players")} <= own
    assert {action["send"]["do"] for action in shared.pop("actions")} <= sharing.FOR_PLAYERS
    for added in (panel for panel in shared.pop("panels") if panel not in watched["panels"]):
        assert added["person"] in own or added["key"] in ("deal in", "wanted")
        assert added["slot"] != "secret"
    assert shared == {key: watched[key] for key in shared}


@pytest.fixture
def twins(tmp_path, monkeypatch):
    monkeypatch.setattr(Tavern, "now", 1_800_000_000)
    monkeypatch.setattr(access.secrets, "choice", min)
    monkeypatch.setattr(access, "new_token", lambda: "the same in both")
    shown, roll = deque(), faces.tampered

    def twins(seed, rules):
        sly, honest = (Twin(tmp_path / name, seed, rules) for name in ("sly.db", "honest.db"))
        sly.tavern.secret_rng = SteadyHand(seed)

        def fed(tavern, *arguments):
            made = roll(tavern, *arguments)
            if tavern is honest.tavern:
                return shown.popleft()
            shown.append(made)
            return made

        def keep_in_step(tavern, command):
            honest.tavern.rng.setstate(tavern.rng.getstate())
            answer = keeper(tavern, command)
            if command.verb not in SECRET:
                assert honest.do(command, tavern.actor) == (answer or 0)
                assert honest.tavern.rng.getstate() == tavern.rng.getstate()
            return answer

        keeper, sly.tavern.keeper = sly.tavern.keeper, keep_in_step
        monkeypatch.setattr(faces, "tampered", fed)
        return sly, honest

    return twins


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["crabjack", "kings-dice-short"])
@pytest.mark.parametrize(
    "secret",
    ["a player's tricks", "a crooked place and an NPC's habit", "tricks at a shared screen"],
)
def test_others_receive_what_they_would_had_the_faces_been_honest(twins, secret, rules, seed):
    sly, honest = twins(f"{secret} {rules} {seed}", rules)
    ada, knowers = sly.ids[0], {GM}
    sly.do(SetTraits(person=sly.npc, notice=40))  # so that there is a witness, who is no player
    if "shared" in secret:
        sly.share_a_screen()
        honest.share_a_screen()
        sly.do(SetTraits(person=sly.ids[1], notice=40))
        knowers.add(sly.ids[1])
    if "crooked" in secret:
        sly.do(places.SetCrooked(place=THE_HOUSE, share="60%"))
        sly.do(SetHabit(person=sly.sharp, habit="nudge"))
    else:
        knowers.add(ada)
    played = "SELECT count(*) FROM events WHERE kind = 'trick-played'"
    assert sly.received(knowers) == honest.received(knowers)
    for step in range(10 * STEPS):
        for game in matches.past_games(sly.tavern, 3) if ada in knowers else ():
            kind = ("switch", "nudge")[sly.tavern.db.value(played) % 2]
            ready = Ready(game=game.id, seat=game.seat_of(ada) or 0, kind=kind)
            if not sly.tavern.refusal(ready, ada):
                sly.do(ready, ada)
                assert sly.received(knowers) == honest.received(knowers)
        if step % 10 == 0:
            sly.do(KeepNotes(person=sly.sharp, text=f"He owes the guild {step} gp."))
        sly.step()
        if "shared" in secret:
            assert_only_its_players_own_is_added(sly)
        assert sly.received(knowers) == honest.received(knowers)
        if step >= STEPS and sly.tavern.db.value(played):
            break
    assert sly.tavern.db.value(played) and not honest.tavern.db.value(played)
    assert sly.summed_up() == honest.summed_up()
    sly.do(CloseUp(games="play"))
    assert sly.received(knowers) == honest.received(knowers)
    assert sly.summed_up() == honest.summed_up()
    assert audit.faults(sly.tavern) == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["crabjack", "kings-dice-short"])
def test_a_crooked_den_cheats_its_mark_alone_and_nobody_can_tell(twins, rules, seed):
    sly, honest = twins(f"a silent den {rules} {seed}", rules)
    mark = sly.ids[0]
    sly.do(AllowTricks(table=1, allowed=False))
    den = {"place": THE_HOUSE, "rules": rules}
    for night, secret in ((sly, {"share": "100%", "mark": mark}), (honest, {})):
        night.do(SetScene(**den))
        night.do(SetScene(**den, banker="Silas Quill", **secret))

    def switched():
        events = sly.tavern.events_after(0)
        return [event.words(sly.tavern.coins) for event in events if event.kind == "trick-played"]

    for step in range(10 * STEPS):
        assert sly.received({GM}) == honest.received({GM})
        sly.step()
        if step >= STEPS and switched():
            break
    cheat = "Silas Quill" if rules == "crabjack" else "The house"
    assert switched() and all(
        line.startswith(f"{cheat} switches {NAMES[0]}") for line in switched()
    )
    sly.do(CloseUp(games="play"))
    assert sly.received({GM}) == honest.received({GM})
    assert sly.summed_up() == honest.summed_up()
