"""A table's format says what it plays next, and with whom."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.wagers import part_of_purse
from taverndice.core.wording import Phrase, phrase
from taverndice.tavern.economy import affording, results
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.people.characters import Member, Person
from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.play.tables import holdups, matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import MAX_SITTERS, Sitter, Table
from taverndice.tavern.rows import game_rows, sitter_rows, table_rows
from taverndice.tavern.tavern import GM, Tavern

TURNS_RULES = "crabjack-half"  # the inventor's suggestion


class Format(ABC):
    name: ClassVar[str]
    fixed_seats: ClassVar[bool] = False  # whether seats are shared out once and for all

    def __init__(self, tavern: Tavern, at: Table) -> None:
        self.tavern = tavern
        self.at = at

    @abstractmethod
    def lets_start(self, actor: int, person: int | None, stake: int | str | None) -> bool:
        """Whether a player may begin this game."""

    @abstractmethod
    def _players(self, person: int | None) -> list[Member]: ...

    def next_game(self, person: int | None, stake: int | str | None) -> tuple[list[Person], int]:
        """Who would play, seat by seat, and for how much; or a refusal."""
        tavern = self.tavern
        self.at.terms.check_takes_games()
        owners = [characters.person(tavern, who.id) for who in self._players(person)]
        self.at.rules.check_seats(len(owners))
        place = characters.member(tavern, self.at.terms.place)
        if place.retired:
            raise TavernError(f"{place.name} has shut its doors. Open a table somewhere else.")
        for who in owners:
            self._check_here(who, walks_over=who.id == person)
        sitters = [who.id for who in owners[: self.sitting(len(owners))]]
        holdups.check_may_start(tavern, None if self.at.house else self.at.id, sitters)
        owners = [who.back for who in owners]
        amount = self.at.terms.stake if stake is None else self.read_stake(stake, owners)
        self._check_means(owners, amount)
        return owners, amount

    def _check_means(self, owners: list[Person], stake: int) -> None:
        tavern = self.tavern
        rules = self.at.rules
        rules.check_stake(stake, tavern.coins)
        for who, hold in zip(owners, rules.holds(stake, len(owners)), strict=True):
            holdups.check_may_stake(tavern, who, hold)
            if hold > who.means and hold <= who.means + holdings.held(tavern, who.id):
                raise self._tied_up(who, owners, stake)
        affording.check(rules, stake, owners, tavern.coins)

    def _tied_up(self, who: Person, owners: list[Person], stake: int) -> TavernError:
        show = self.tavern.coins.show
        word = self.at.rules.stake_word
        largest = affording.largest_stake(self.at.rules, [one.means for one in owners], stake)
        meanwhile = f" Until then, the largest {word} is {show(largest)}." if largest else ""
        return TavernError(
            f"{show(holdings.held(self.tavern, who.id))} of {who.name}'s is held for another game. "
            f"Wait for that to end.{meanwhile}"
        )

    def read_stake(self, given: int | str, owners: list[Person]) -> int:
        """A figure, or a part such as "half" of the purse of whoever puts it up."""
        rules = self.at.rules
        purse = min(who.purse for who in owners[: self.sitting(len(owners))])
        part = part_of_purse(given, purse, rules.stakes) if isinstance(given, str) else None
        return rules.read_stake(given, self.tavern.coins) if part is None else part

    def begun(self, owners: list[Person], stake: int) -> None:  # noqa: B027 (it is optional)
        """Note that the next game has started."""

    def unasked(self) -> list[int | None]:
        """For whom the program starts a game by itself. None is for the whole table."""
        return []

    def on_show(self) -> list[int]:
        latest = game_rows.latest_game(self.tavern, self.at.id)
        return [latest] if latest else []

    def game_of(self, person_id: int) -> int | None:
        """The game that someone plays in, or would wait for."""
        return game_rows.latest_game(self.tavern, self.at.id)

    def sitting(self, seats: int) -> int:
        """How many of a game's seats, from the first, are those of sitters."""
        return seats

    @property
    def most_sitters(self) -> int:
        return MAX_SITTERS

    def seats(self, actor: int | None) -> int:
        """How many the next game would seat, if this actor set it going."""
        return self.at.rules.seats[0]

    @property
    def unfinished(self) -> bool:
        """Whether closing the table would cut something short."""
        return bool(game_rows.open_games(self.tavern, self.at.id))

    @property
    def shortfall(self) -> Phrase | None:
        """What was agreed and has not been played."""
        return None

    def _check_idle(self) -> None:
        if game_rows.open_games(self.tavern, self.at.id):
            raise TavernError("A game is under way here. Wait for the next one.")

    def _check_here(self, who: Person, walks_over: bool) -> None:
        """Nobody's coin is staked behind their back."""
        if who.retired:
            raise TavernError(f"{who.name} has retired. Bring them back, or close this table.")
        if who.kind != "player" or walks_over:
            return
        if who.away:
            raise TavernError(f"{who.name} has cashed out. They can sit down again with coin.")
        if tables.seated_at(self.tavern, who.id) != self.at.id:
            raise TavernError(f"{who.name} is at another table. Wait for them to come back.")


class AgainstTheHouse(Format):
    """Each sitter plays one banker alone, without waiting for the others."""

    name = "house"

    def lets_start(self, actor: int, person: int | None, stake: int | str | None) -> bool:
        return actor == person

    def _players(self, person: int | None) -> list[Member]:
        if person is None or not self.at.house:
            raise TavernError("Say who plays against the house.")
        who = characters.member(self.tavern, person)
        if who.id == self.at.house.id:
            raise TavernError(f"{who.name} banks here. Wait for someone to bet.")
        if who.id in self.at.sitters and matches.is_playing(self.tavern, self.at.sitters[who.id]):
            raise TavernError(f"{who.name} is already in a game here. Finish it first.")
        return [who, self.at.house]

    def begun(self, owners: list[Person], stake: int) -> None:
        """Whoever is not behind begins a new time round, which puts all the others behind."""
        person_id = owners[0].id
        if person_id in tables.behind(self.tavern, self.at.id):
            sitter_rows.update(self.tavern, self.at.id, person_id, behind=False)
        else:
            sitter_rows.put_others_behind(self.tavern, self.at.id, person_id)

    @property
    def behind(self) -> list[Sitter]:
        """Who has yet to play, this time round the table."""
        return [self.at.sitters[who] for who in tables.behind(self.tavern, self.at.id)]

    def unasked(self) -> list[int | None]:
        """The seats that the program plays keep the others company, and so stop when they do."""
        return [sitter.person.id for sitter in self.behind if sitter.style]

    def on_show(self) -> list[int]:
        return list(tables.latest_games(self.tavern, self.at.id).values())

    def game_of(self, person_id: int) -> int | None:
        return tables.latest_game_of(self.tavern, self.at.id, person_id)

    def sitting(self, seats: int) -> int:
        return 1


class SharedPot(Format):
    """Everyone who is in puts up the same stake."""

    name = "pot"

    def lets_start(self, actor: int, person: int | None, stake: int | str | None) -> bool:
        agreed = actor in tables.agreed(self.tavern, self.at.id)
        return agreed and stake in (None, self.at.terms.stake)

    def _players(self, person: int | None) -> list[Member]:
        self._check_idle()
        owners = self.at.seated if self.tavern.actor == GM else self.ready
        if len(owners) < self.least:
            raise TavernError(f"It takes {self.least} to play. Wait for someone to join in.")
        return owners

    def begun(self, owners: list[Person], stake: int) -> None:
        self.propose(stake)

    def propose(self, stake: int) -> None:
        """A figure for the next game, to which nobody has agreed yet."""
        table_rows.update(self.tavern, self.at.id, stake=stake)
        sitter_rows.forget_agreement(self.tavern, self.at.id)

    @property
    def ready(self) -> list[Member]:
        """Who is in. A seat that the program plays is, where its purse can afford it."""
        agreed = tables.agreed(self.tavern, self.at.id)
        willing = (one.person for who, one in self.at.sitters.items() if who in agreed or one.style)
        stake = self.at.terms.stake
        return [who for who in willing if characters.person(self.tavern, who.id).means >= stake]

    @property
    def least(self) -> int:
        return self.at.rules.seats[0]

    @property
    def most_sitters(self) -> int:
        return self.at.rules.seats[-1]

    def seats(self, actor: int | None) -> int:
        joined = {who.id for who in self.ready} | ({actor} if actor else set())
        count = len(self.at.sitters if actor == GM else joined)
        return min(max(count, self.least), self.most_sitters)


class Score(NamedTuple):
    name: str
    played: int
    banked: int
    net: int
    emblem: Emblem


class TurnsAsTheHouse(Format):
    """Everyone plays and banks equally often, for one bet."""

    name = "turns"
    fixed_seats = True

    def lets_start(self, actor: int, person: int | None, stake: int | str | None) -> bool:
        return actor in self.at.sitters and (stake in (None, self.at.terms.stake) or self.stalled)

    def _players(self, person: int | None) -> list[Member]:
        self._check_idle()
        if pair := self.next_pair:
            return pair
        raise TavernError("Every turn has been taken. Open a new table to go again.")

    def next_game(self, person: int | None, stake: int | str | None) -> tuple[list[Person], int]:
        """The bet changes only where the turns have stalled for want of coin."""
        return super().next_game(None, stake if self.stalled else None)

    def begun(self, owners: list[Person], stake: int) -> None:
        if stake != self.at.terms.stake:
            table_rows.update(self.tavern, self.at.id, stake=stake)
            self.tavern.tell("turns-rebet", self.at.id, stake=stake)

    @property
    def _largest_bet(self) -> int | None:
        """The most that the next two can play for, up to the table's bet."""
        pair = [characters.person(self.tavern, who.id).back for who in self.next_pair or ()]
        if not pair:
            return self.at.terms.stake
        means = [who.means for who in pair]
        return affording.largest_stake(self.at.rules, means, self.at.terms.stake)

    @property
    def stalled(self) -> bool:
        """Whether the next two cannot cover the table's bet."""
        return self._largest_bet != self.at.terms.stake

    @property
    def smaller_bet(self) -> int | None:
        """Where the turns have stalled, one for which they could go on, to the end if any can."""
        largest = self._largest_bet
        if not (largest and self.stalled):
            return None
        poorest = min(characters.person(self.tavern, who.id).back.means for who in self.at.seated)
        laps_left = self.at.terms.turns - len(self._played) // len(self.at.sitters)
        coins = self.tavern.coins
        return affording.stake_for_turns(self.at.rules, coins, poorest, laps_left, largest)

    def unasked(self) -> list[int | None]:
        return [None] if all(sitter.style for sitter in self.at.sitters.values()) else []

    @property
    def next_pair(self) -> list[Member] | None:
        """The player and the house for the next game, or None once every turn is taken."""
        number = len(self._played)
        return self._pair(number) if number < self.at.terms.turns * len(self.at.sitters) else None

    @property
    def scores(self) -> list[Score]:
        pairs = [self._pair(number) for number in range(len(self._played))]
        played = Counter(player.id for player, _ in pairs)
        banked = Counter(house.id for _, house in pairs)
        net: Counter[int] = Counter()
        for game_id in game_rows.endings(self.tavern, self.at.id):
            net.update(results.paid_by_game(self.tavern, game_id))
        return [
            Score(who.name, played[who.id], banked[who.id], net[who.id], who.emblem)
            for who in self.at.seated
        ]

    @property
    def unfinished(self) -> bool:
        return bool(self.next_pair)

    @property
    def shortfall(self) -> Phrase | None:
        turns = self.at.terms.turns
        short = [
            phrase(
                "owes-turns", who=score.name, play=turns - score.played, bank=turns - score.banked
            )
            for score in self.scores
            if min(score.played, score.banked) < turns
        ]
        return phrase("short-of-turns", short=short) if short else None

    @property
    def _played(self) -> list[int]:
        endings = game_rows.endings(self.tavern, self.at.id)
        return [game_id for game_id, ended in endings.items() if ended == "played"]

    def _pair(self, number: int) -> list[Member]:
        """In each lap everyone plays once and banks once, against another neighbour each lap."""
        seated = self.at.seated
        lap, player = divmod(number, len(seated))
        return [seated[player], seated[(player + 1 + lap % (len(seated) - 1)) % len(seated)]]


def of(tavern: Tavern, at: Table) -> Format:
    if at.terms.turns:
        return TurnsAsTheHouse(tavern, at)
    return AgainstTheHouse(tavern, at) if at.house else SharedPot(tavern, at)


def later_game(tavern: Tavern, played: Match) -> int | None:
    """The game that its player has begun at that table since, if there is one."""
    player = played.owners[0].id
    if latest := of(tavern, tables.table(tavern, played.table.id)).game_of(player):
        return latest if latest != played.id else None
    # They have left the table, or have sat down again.
    later = game_rows.begun_after(tavern, played.table.id, played.id)
    theirs = [game_id for game_id in later if game_rows.owner_ids(tavern, game_id)[0] == player]
    return max(theirs, default=None)
