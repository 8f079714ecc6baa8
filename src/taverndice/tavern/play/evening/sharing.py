"""A screen in the middle of a table, which acts for the players there who have no device."""

from collections.abc import Iterable

from taverndice.core.errors import TavernError
from taverndice.tavern.people import access, characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.formats import SharedPot
from taverndice.tavern.play.tables.seating import Agree
from taverndice.tavern.rows import bet_rows, game_rows, sitter_rows
from taverndice.tavern.tavern import Command, Forbidden, Id, Stake, Tavern, tracked

# All that it may send. Anyone at the table can press it, so none of these touches a secret.
FOR_PLAYERS = frozenset(
    {"start", "agree", "deal-in", "pick", "throw", "hint", "correct", "withdraw-correction"}
    | {"offer", "accept", "withdraw", "close-betting", "pause"}
    | {"ask-to-bring", "ask-to-borrow", "repay", "cash-out", "written-down"}
)
FOR_LEAVERS = frozenset({"written-down"})

_NOT_ITS_OWN = (
    "A shared screen only plays for those at its table who have no device. Ask the game master."
)


@tracked
def key(tavern: Tavern, table_id: int) -> str:
    """It begins with its table's number."""
    purpose = f"shared screen {table_id} {tavern.setting('shared_issue')}"
    return f"{table_id}-{access.lesser_key(tavern, purpose)}"


def table_named_in(text: str) -> int | None:
    number = text.partition("-")[0]
    return int(number) if number.isdecimal() and len(number) < 18 else None


@tracked
def players(tavern: Tavern, table_id: int) -> tuple[Member, ...]:
    """Once the table has closed, they are its players until they cash out or sit elsewhere."""
    at = tables.table(tavern, table_id)
    here = (who for who in _without_devices(tavern, (*at.seated, at.house)) if not who.away)
    if at.terms.open:
        return tuple(here)
    return tuple(who for who in here if sitter_rows.whereabouts(tavern, who.id) == table_id)


@tracked
def leavers(tavern: Tavern, table_id: int) -> tuple[Member, ...]:
    """Those who have cashed out, and were last at this table."""
    last_here = (characters.member(tavern, who) for who in sitter_rows.last_at(tavern, table_id))
    return tuple(who for who in _without_devices(tavern, last_here) if who.away)


def _without_devices(tavern: Tavern, people: Iterable[Member | None]) -> list[Member]:
    every = (who for who in people if who and who.kind == "player")
    return [who for who in every if not access.has_phone(tavern, who.id)]


def may_send(tavern: Tavern, table_id: int, person_id: int) -> frozenset[str]:
    """The verbs that the screen has on someone's behalf."""
    if any(who.id == person_id for who in players(tavern, table_id)):
        return FOR_PLAYERS
    has_left = any(who.id == person_id for who in leavers(tavern, table_id))
    return FOR_LEAVERS if has_left else frozenset()


def sender(tavern: Tavern, table_id: int, command: Command) -> int:
    """Whose command it is. Where it could be anyone's, it is the first who would be obeyed."""
    if command.verb not in FOR_PLAYERS or _table_of(tavern, command) not in (None, table_id):
        raise Forbidden(_NOT_ITS_OWN)
    theirs = [
        who.id
        for who in players(tavern, table_id) + leavers(tavern, table_id)
        if command.verb in may_send(tavern, table_id, who.id) and command.allows(tavern, who.id)
    ]
    if not theirs:
        raise Forbidden(_NOT_ITS_OWN)
    return next((who for who in theirs if not tavern.refusal(command, who)), theirs[0])


def _table_of(tavern: Tavern, command: Command) -> int | None:
    named = dict(command)
    if "bet" in named:
        offer = bet_rows.find(tavern, named["bet"], "offered")
        return game_rows.get(tavern, offer.game).table_id if offer else None
    if "game" in named:
        return game_rows.get(tavern, named["game"]).table_id
    return named.get("table")


def carry_out(tavern: Tavern, table_id: int, command: Command, message_id: str | None) -> int:
    """An id is the screen's own, so it is looked for among all that the screen has acted for."""
    own_id = message_id and f"table {table_id}: {message_id}"
    seated = (who.id for who in players(tavern, table_id))
    for who in {*seated, *sitter_rows.last_at(tavern, table_id)}:
        before = tavern.answered(command, who, own_id)
        if before is not None:
            return before
    return tavern.do(command, sender(tavern, table_id, command), own_id)


class ShareScreen(Command):
    """It changes nothing. Its answer is the key."""

    verb = "share-screen"
    in_night = False
    table: Id

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        pass


class NewSharedKeys(Command):
    verb = "new-shared-keys"
    in_night = False

    def run(self, tavern: Tavern) -> None:
        tavern.set("shared_issue", access.new_token())


class DealIn(Command):
    """All its players who can are in for this stake. With nobody else to wait for, it starts."""

    verb = "deal-in"
    table: Id
    stake: Stake

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return any(who.id == actor for who in players(tavern, self.table))

    def agreements(self, tavern: Tavern) -> list[Agree]:
        every = players(tavern, self.table)
        return [Agree(table=self.table, person=who.id, stake=self.stake) for who in every]

    def check(self, tavern: Tavern) -> None:
        refusals = [tavern.refusal(agreement) for agreement in self.agreements(tavern)]
        if all(refusals):
            raise TavernError(refusals[0] if refusals else "Everyone here has their own device.")

    def run(self, tavern: Tavern) -> int | None:
        first, *rest = [one for one in self.agreements(tavern) if not tavern.refusal(one)]
        tavern.do(first)
        stake = tables.terms(tavern, self.table).stake  # "half" is one figure for all
        for agreement in rest:
            tavern.attempt(agreement.model_copy(update={"stake": stake}))
        pot = SharedPot(tavern, tables.table(tavern, self.table))
        people = {who for who, sitter in pot.at.sitters.items() if not sitter.style}
        undecided = people - tables.agreed(tavern, self.table)
        deciding = any(access.has_phone(tavern, who) for who in undecided)
        start = Start(table=self.table, stake=stake)
        return None if deciding or tavern.refusal(start) else tavern.do(start)
