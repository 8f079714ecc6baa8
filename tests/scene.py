"""A campaign to act out a scene in, with dice that can be told what to show."""

from random import Random

from taverndice.live import views
from taverndice.live.messages import Message, carry_out
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import characters, players
from taverndice.tavern.play.bets import offers
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.dealing.undo import Undo
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM


class LoadedDice(Random):
    def __init__(self):
        super().__init__(1)
        self.faces = []

    def randint(self, lowest, highest):
        return self.faces.pop(0) if self.faces else super().randint(lowest, highest)


class Scene:
    def __init__(self, path):
        self.tavern = open_campaign(path, LoadedDice())
        self.tavern.secret_rng = LoadedDice()
        self.do = self.tavern.do
        names = ("Ada", "Bram", "Cora")
        self.ada, self.bram, self.cora = (
            self.do(players.AddPlayer(name=name, brings=10_000)) for name in names
        )

    def purse(self, person):
        return characters.person(self.tavern, person).purse

    def crabjack(self, **terms):
        self.table = self.do(OpenTable(**{"rules": "crabjack"} | terms))
        self.game = self.do(Start(table=self.table, person=self.ada))

    def kings_dice(self, **terms):
        """Ada holds the King's Die, so Bram speaks first."""
        usual = {"rules": "kings-dice-short", "sitters": [self.ada, self.bram]}
        self.table = self.do(OpenTable(**usual | terms))
        self.game = self.do(Start(table=self.table, first=self.ada))

    @property
    def match(self):
        return matches.match(self.tavern, self.game)

    @property
    def now(self):
        return {"game": self.game, "step": self.match.step}

    @property
    def told(self):
        return " ".join(event.words(self.tavern.coins) for event in self.tavern.events_after(0))

    def pick(self, *options):
        for option in options:
            self.do(Pick(**self.now, seat=self.match.waiting[0], option=option))

    def roll(self, *faces, seat=None, shown=None, actor=GM, secret=()):
        """`secret` is a trick's second roll, if it makes one, and then its check."""
        self.tavern.rng.faces, self.tavern.secret_rng.faces = list(faces), list(secret)
        seat = self.match.waiting[0] if seat is None else seat
        self.do(Throw(**self.now, seat=seat, shown=shown), actor)

    def offer(self, person, kind, seat=0, stake=100, **terms):
        terms = {"person": person, "kind": kind, "seat": seat, "stake": stake} | terms
        return self.do(offers.Offer(**self.now, **terms), person)

    def bet(self, backer, taker, kind, **terms):
        self.do(offers.Accept(person=taker, bet=self.offer(backer, kind, **terms)), taker)

    def undo(self, **how):
        self.do(Undo(**self.now, **how))

    def real_dice(self, person, real=True):
        self.do(players.UseRealDice(person=person, real=real))

    def view(self, viewer):
        return views.view(self.tavern, viewer, self.table)

    def press(self, viewer, label, **typed):
        offered = self.view(viewer).actions
        found = [action for action in offered if action.label == label]
        assert found, [action.label for action in offered]
        return carry_out(self.tavern, viewer, Message.of(found[0].send | typed))

    def allow_tricks(self):
        self.do(tricks.AllowTricks(table=self.table, allowed=True))

    def ready(self, kind="switch", seat=0):
        self.do(tricks.Ready(game=self.game, seat=seat, kind=kind), self.match.owners[seat].id)

    def heard(self, viewer):
        """The lines that only this viewer has."""
        return [line.text for line in self.view(viewer).log if line.private]
