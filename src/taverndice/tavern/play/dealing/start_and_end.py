"""A game's beginning and end: taking the stakes, and paying them out."""

from collections.abc import Mapping
from sqlite3 import Row

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import side_bets
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import Format
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.seating import Leave, Sit
from taverndice.tavern.store.rules import store_rules
from taverndice.tavern.tavern import Command, Id, Stake, Stale, Tavern


class Start(Command):
    """Begin what the table plays next. Against one house, that is `person`'s game."""

    verb = "start"
    table: Id
    person: Id | None = None
    stake: Stake | None = None
    first: Id | None = None  # who starts, where the table does not draw lots

    def _format(self, tavern: Tavern) -> Format:
        return formats.of(tavern, tables.open_table(tavern, self.table))

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return not self.first and self._format(tavern).lets_start(actor, self.person, self.stake)

    def check(self, tavern: Tavern) -> None:
        format = self._format(tavern)
        owners, _ = format.next_game(self.person, self.stake)
        if owners[0].id == self.person:
            Sit(person=owners[0].id, table=self.table).check(tavern)
        if self.first and all(owner.id != self.first for owner in owners):
            raise TavernError("Whoever starts must be in the game. Pick one of the players.")

    def run(self, tavern: Tavern) -> int | None:
        at = tables.terms(tavern, self.table)
        if at.deadline and tavern.now >= at.deadline:  # it passed while nobody was playing
            tables.call_last(tavern, at)
            return None
        owners, stake = self._format(tavern).next_game(self.person, self.stake)
        if owners[0].id == self.person:
            tavern.do(Sit(person=owners[0].id, table=self.table))
        format, ids = self._format(tavern), [owner.id for owner in owners]
        rules = format.at.rules
        first = ids.index(self.first) if self.first else 0
        if not (self.first or rules.banked):
            first = tavern.rng.randrange(len(ids))
        account = ledger.open_account(tavern)
        terms = {"rules": store_rules(rules), "stake": stake, "first": first}
        new = tavern.db.insert(
            "games", table_id=self.table, account=account, time=tavern.now, **terms
        )
        kind, names = "bets-the-house" if rules.banked else "stakes-up", [it.name for it in owners]
        tavern.tell(kind, self.table, new, names=names, stake=stake)
        for seat, hold in enumerate(rules.holds(stake, len(ids))):
            tavern.db.insert("seats", game=new, seat=seat, owner=ids[seat])
            tables.set_sitter(tavern, self.table, ids[seat], latest=new)
            ledger.post(tavern, ids[seat], account, hold)
        format.begun(owners, stake)
        return new


def pay(tavern: Tavern, game_id: int, ended: str) -> None:
    """End a game. Each seat gets back what was held for it, with its net."""
    drop_accusation(tavern, game_id)
    if ended == "abandoned" and (playing := matches.match(tavern, game_id)).ruling != "forfeit":
        _tell_of_returns(tavern, playing)
    tavern.db.update("games", game_id, ended=ended)
    over = matches.match(tavern, game_id)
    side_bets.call_off(tavern, over)
    tell_result(tavern, over)
    ledger.pay_out(tavern, over.account, payouts(over))
    write_results(tavern, over)
    for person_id, sitter in tables.table(tavern, over.table.id).sitters.items():
        if sitter.leaving:
            tavern.attempt(Leave(person=person_id, table=over.table.id))


def tell_result(tavern: Tavern, over: Match) -> None:
    kind, said = str(over.ended), {}
    if over.accusation and over.ruling:
        seat = over.accusation.seat
        kind, said = f"ruled-{over.ruling}", {} if seat is None else {"accused": over.names[seat]}
    nets = list(zip(over.names, over.net, strict=True))
    tavern.tell(kind, over.table.id, over.id, None, nets=nets, **said)


def write_results(tavern: Tavern, over: Match) -> None:
    for owner, net in zip(over.owners, over.net, strict=True) if over.counts else ():
        tavern.db.insert("results", person=owner.id, kind="game", amount=net, game=over.id)


def drop_accusation(tavern: Tavern, game_id: int) -> None:
    """The game master is ending the game, or its table, without a ruling."""
    sql = "SELECT id, table_id FROM accusations WHERE game = ? AND ruling IS NULL"
    for accusation, table_id in tavern.db.rows(sql, game_id):
        tavern.db.update("accusations", accusation, ruling="dismiss")
        tavern.tell("accusation-dropped", table_id, game_id)


def _tell_of_returns(tavern: Tavern, playing: Match) -> None:
    """Each owner hears of it wherever they are, since the table may be closing."""
    sides = [who for bet in side_bets.live(tavern, playing.id) for who in bet.stakes]
    for person_id in dict.fromkeys([*(owner.id for owner in playing.owners), *sides]):
        amount = characters.holdings(tavern, person_id).get(playing.id)
        if amount and characters.member(tavern, person_id).kind == "player":
            told = {"amount": amount, "title": playing.table.title}
            tavern.tell("stake-returned", playing.table.id, playing.id, to=person_id, **told)


def payouts(over: Match) -> dict[int, int]:
    paid = zip(over.owners, over.holds, over.net, strict=True)
    return {owner.id: hold + net for owner, hold, net in paid}


def check_unspent(tavern: Tavern, results: list[Row], owed: Mapping[int, int]) -> None:
    """Results can be changed only while they are on no sheet, and their coin is still here."""
    for result in results:
        if result["recap"]:
            raise TavernError(
                f"{characters.member(tavern, result['person']).name} has cashed out since, so this "
                "is on a character sheet. The game master can give or take coin to put it right."
            )
    for person_id, amount in owed.items():
        who = characters.person(tavern, person_id)
        if amount > who.means:
            raise TavernError(
                f"{who.has(tavern.coins)} and would have to hand back {tavern.coins.show(amount)}. "
                "They need coin or credit from the game master first."
            )


class Abandon(Command):
    verb = "abandon"
    game: Id

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_open()

    def run(self, tavern: Tavern) -> None:
        tavern.db.update("games", self.game, step=matches.match(tavern, self.game).step + 1)
        pay(tavern, self.game, "abandoned")


class CallTime(Command):
    """End the game with this round, or at once between rounds unless there is to be one more."""

    verb = "call-time"
    game: Id
    one_more: bool = False

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        if playing.rules.banked:
            raise TavernError(f"{playing.rules.name} has no rounds. Finish or abandon the game.")

    def run(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        if playing.state.between_rounds and not self.one_more:
            tavern.db.update("games", playing.id, step=playing.step + 1, last_round=None)
            pay(tavern, playing.id, "time")
        else:
            tavern.db.update("games", playing.id, last_round=playing.state.round)
            kind = "one-more-round" if playing.state.between_rounds else "last-round"
            tavern.tell(kind, playing.table.id, playing.id, round=playing.state.round)


class PlayOn(Command):
    """Call off the last round."""

    verb = "play-on"
    game: Id

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        if not playing.last_round:
            raise Stale("No round has been named as the last, so the game goes on as it is.")

    def run(self, tavern: Tavern) -> None:
        tavern.db.update("games", self.game, last_round=None)
        tavern.tell("plays-on", matches.match(tavern, self.game).table.id, self.game)


class CloseTable(Command):
    """Any game still under way is abandoned, so a closed table holds nothing."""

    verb = "close"
    table: Id

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        for game_id in matches.open_games(tavern, self.table):
            tavern.do(Abandon(game=game_id))
        waiting = tavern.db.select("accusations", "table_id", self.table, "AND ruling IS NULL")
        for accusation in waiting:
            drop_accusation(tavern, accusation["game"])
        tavern.db.update("tables", self.table, open=False)
        if shortfall := formats.of(tavern, tables.table(tavern, self.table)).shortfall:
            tavern.tell("turns-cut-short", self.table, shortfall=shortfall)
        tavern.tell("table-closes", self.table)
