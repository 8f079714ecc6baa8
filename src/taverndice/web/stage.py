"""One table at one moment. What its viewers share is read and drawn once."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from sqlite3 import Row

from markupsafe import Markup

from taverndice.core.claims import Claim
from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.tavern.economy import affording
from taverndice.tavern.news import News
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play import matches, side_bets, turns
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.tables import Table
from taverndice.tavern.store.events import Event
from taverndice.tavern.tavern import Tavern
from taverndice.web.drawing import Site, macros

LOG_LINES = 7


@dataclass(frozen=True)
class Quote:
    """A side bet that is ready to offer, at fair stakes."""

    claim: Claim
    words: str
    chance: Fraction
    stake: int
    against: int


class Stage:
    def __init__(self, tavern: Tavern, site: Site, at: Table, coins: Coins) -> None:
        self.tavern, self.site, self.at, self.coins = tavern, site, at, coins
        self._matches: dict[int, Match] = {}
        self._drawn: dict[str, Markup] = {}
        self._quotes: dict[int, list[Quote]] = {}

    def match(self, game_id: int) -> Match:
        if game_id not in self._matches:
            self._matches[game_id] = matches.match(self.tavern, game_id, self.at)
        return self._matches[game_id]

    @cached_property
    def games(self) -> list[Match]:
        return [self.match(game_id) for game_id in matches.on_show(self.tavern, self.at)]

    @cached_property
    def playing(self) -> list[Match]:
        return [one for one in self.games if not one.ended]

    def person(self, person_id: int) -> Person:
        sitter = self.at.sitters.get(person_id)
        return sitter.person if sitter else characters.person(self.tavern, person_id)

    def info(self, stake: int) -> Markup:
        return Markup(macros("table").info(self.at.title, self.at.rules, stake, self.coins))

    def shared(self, macro: str) -> Markup:
        if macro not in self._drawn:
            self._drawn[macro] = getattr(macros("table"), macro)(self)
        return self._drawn[macro]

    def board(self, shown: Match) -> Markup:
        if (key := f"board {shown.id}") not in self._drawn:
            view = shown.game.view(shown.state)
            drawing = macros(f"games/{shown.rules.game}").board(view, shown, self.coins)
            self._drawn[key] = macros("table").board(shown, drawing, self.coins)
        return self._drawn[key]

    def concerns(self, person_id: int, news: News) -> bool:
        """Against one house, others' games matter only for side bets and for what it can cover."""
        sitter = self.at.sitters.get(person_id)
        if not (self.at.solo and sitter) or self.at.pauses or person_id in news.accounts:
            return True
        if self.at.house.id in news.accounts:
            return not any(net is None and who == person_id for _, _, net, who in self.standings)
        return any(event.game == sitter.latest for event in news.events)

    def game_of(self, person_id: int) -> Match | None:
        """The game that someone plays in or waits for: against one house, their own."""
        if not self.at.solo or person_id == self.at.house.id:
            return max(self.games, key=lambda it: it.position.last_move, default=None)
        sitter = self.at.sitters.get(person_id)
        return self.match(sitter.latest) if sitter and sitter.latest else None

    def game_for(self, person_id: int) -> Match | None:
        """The game on their screen. Between their own, it is one that they could bet on."""
        own = self.game_of(person_id)
        if own and not own.ended:
            return own
        return next(iter(self.betting or [it for it, _, _ in self.bets]), own)

    @cached_property
    def standings(self) -> list[Row]:
        return matches.standings(self.tavern, self.at)

    @cached_property
    def log(self) -> list[Event]:
        return self.tavern.latest_events(self.at.id, LOG_LINES)

    @cached_property
    def forecast(self) -> list[str]:
        rules = self.at.rules
        seats = max(len(self.at.ready), rules.seats[0])
        return self.site.forecast(self.at.id, rules, min(seats, rules.seats[-1]))

    @cached_property
    def next_pair(self) -> list[Person] | None:
        return turns.next_pair(self.tavern, self.at)

    @cached_property
    def score(self) -> Section:
        return turns.score_section(self.tavern, self.at)

    @cached_property
    def bets(self) -> list[tuple[Match, side_bets.Bet, str]]:
        live = ((self.match(bet.game), bet) for bet in side_bets.live_at(self.tavern, self.at.id))
        return [(one, bet, side_bets.words(one, bet.claim)) for one, bet in live]

    @cached_property
    def betting(self) -> list[Match]:
        """The games that are pausing for side bets."""
        games = self.playing if self.at.pauses else []  # most tables need not load them all
        return [one for one in games if side_bets.pausing(self.tavern, one)]

    def quotes(self, playing: Match, person_id: int) -> list[Quote]:
        if playing.id not in self._quotes:
            stake = side_bets.usual_stake(playing)
            self._quotes[playing.id] = [
                Quote(
                    claim,
                    side_bets.words(playing, claim),
                    odds,
                    stake,
                    side_bets.fair_stake(stake, odds),
                )
                for claim, odds in side_bets.claims_on_offer(playing).items()
            ]
        every = self._quotes[playing.id]
        return [quote for quote in every if side_bets.may_bet_on(playing, person_id, quote.claim)]

    def stakes_for(self, who: Person) -> list[int]:
        at, last = self.at, self.game_of(who.id) if self.at.solo else None
        means = [who.means, at.house.means if at.solo else who.means]
        return affording.quick_stakes(at.rules, self.coins, means, (last or at).stake, at.stake)
