"""A game's beginning and end: taking the stakes, and paying them out."""

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.play.bets import settling
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import Format
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.seating import Leave, Sit
from taverndice.tavern.rows import accusation_rows, bet_rows, game_rows, sitter_rows, table_rows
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

    def run(self, tavern: Tavern) -> int:
        owners, stake = self._format(tavern).next_game(self.person, self.stake)
        if owners[0].id == self.person:
            tavern.do(Sit(person=owners[0].id, table=self.table))
        format = self._format(tavern)
        rules = format.at.rules
        ids = [owner.id for owner in owners]
        if self.first:
            first = ids.index(self.first)
        else:
            first = 0 if rules.banked else tavern.rng.randrange(len(ids))
        account = ledger.open_account(tavern)
        new = game_rows.add(tavern, self.table, account, rules, stake, ids, first)
        kind = "bets-the-house" if rules.banked else "stakes-up"
        tavern.tell(kind, self.table, new, names=[owner.name for owner in owners], stake=stake)
        for owner, hold in zip(ids, rules.holds(stake, len(ids)), strict=True):
            sitter_rows.update(tavern, self.table, owner, latest=new)
            ledger.post(tavern, owner, account, hold)
        format.begun(owners, stake)
        return new


def pay(tavern: Tavern, game_id: int, ended: str) -> None:
    """End a game. Each seat gets back what was held for it, with its net."""
    drop_accusation(tavern, game_id)
    if ended == "abandoned":
        _tell_of_returns(tavern, matches.match(tavern, game_id))
    game_rows.update(tavern, game_id, ended=ended)
    over = matches.match(tavern, game_id)
    settling.call_off(tavern, over)
    tell_result(tavern, over)
    ledger.pay_out(tavern, over.account, over.payouts)
    write_results(tavern, over)
    for person_id, sitter in tables.table(tavern, over.table.id).sitters.items():
        if sitter.leaving:
            tavern.attempt(Leave(person=person_id, table=over.table.id))


def tell_result(tavern: Tavern, over: Match) -> None:
    where = (over.table.id, over.id)
    nets = list(zip(over.names, over.net, strict=True))
    seat = over.accusation.seat if over.accusation else None
    if over.ruling == "forfeit" and seat is not None:
        tavern.tell("ruled-forfeit", *where, nets=nets, accused=over.names[seat])
    else:
        tavern.tell("ruled-void" if over.ruling else str(over.ended), *where, nets=nets)


def write_results(tavern: Tavern, over: Match) -> None:
    if over.counts:
        for owner, net in zip(over.owners, over.net, strict=True):
            results.add(tavern, owner.id, "game", net, game=over.id)


def drop_accusation(tavern: Tavern, game_id: int) -> None:
    """The game master is ending the game, or its table, without a ruling."""
    accusation = accusation_rows.standing(tavern, game_id)
    if accusation and not accusation.ruling:
        accusation_rows.rule(tavern, accusation.id, "dismiss")
        tavern.tell("accusation-dropped", game_rows.table_of(tavern, game_id), game_id)


def _tell_of_returns(tavern: Tavern, playing: Match) -> None:
    """Each owner hears of it wherever they are, since the table may be closing."""
    if playing.ruling == "forfeit":
        return
    where = (playing.table.id, playing.id)
    bettors = [who for bet in bet_rows.live(tavern, playing.id) for who in bet.stakes]
    for who in dict.fromkeys([*game_rows.owner_ids(tavern, playing.id), *bettors]):
        amount = holdings.of(tavern, who).get(playing.id)
        if amount and characters.member(tavern, who).kind == "player":
            tavern.tell("stake-returned", *where, to=who, amount=amount, title=playing.table.title)


class Abandon(Command):
    verb = "abandon"
    game: Id

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_open()

    def run(self, tavern: Tavern) -> None:
        game_rows.advance(tavern, self.game)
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
            game_rows.update(tavern, playing.id, step=playing.step + 1, last_round=None)
            pay(tavern, playing.id, "time")
        else:
            game_rows.update(tavern, playing.id, last_round=playing.state.round)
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
        game_rows.update(tavern, self.game, last_round=None)
        tavern.tell("plays-on", matches.match(tavern, self.game).table.id, self.game)


class CloseTable(Command):
    """Any game still under way is abandoned, so a closed table holds nothing."""

    verb = "close"
    table: Id

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        for game_id in game_rows.open_games(tavern, self.table):
            tavern.do(Abandon(game=game_id))
        for game_id in accusation_rows.games_waiting_at(tavern, self.table):
            drop_accusation(tavern, game_id)
        table_rows.update(tavern, self.table, open=False)
        if shortfall := formats.of(tavern, tables.table(tavern, self.table)).shortfall:
            tavern.tell("turns-cut-short", self.table, shortfall=shortfall)
        tavern.tell("table-closes", self.table)
