"""A game's beginning and end: taking the stakes, and paying them out."""

from taverndice.core.errors import TavernError
from taverndice.core.text import listed
from taverndice.tavern import ledger
from taverndice.tavern.economy import affording
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play import matches, side_bets, tables, turns
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.tables import Table
from taverndice.tavern.tavern import GM, Command, Id, Stake, Tavern


class Start(Command):
    """Begin a game: `person` against the house, the next turn, or everyone who is in."""

    table: Id
    person: Id | None = None
    stake: Stake | None = None
    first: Id | None = None  # who starts, where the table does not draw lots

    def allows(self, tavern: Tavern, actor: int) -> bool:
        at = tables.table(tavern, self.table)
        if at.solo:
            return actor == self.person
        if actor not in at.sitters or self.stake not in (None, at.stake) or self.first:
            return False
        return bool(at.turns or at.sitters[actor].agreed)

    def run(self, tavern: Tavern) -> int:
        at, coins = tables.open_table(tavern, self.table), tavern.coins
        stake = (
            at.stake if self.stake is None or at.turns else at.rules.read_stake(self.stake, coins)
        )
        owners = self._owners(tavern, at)
        at.rules.check_seats(len(owners))
        try:
            affording.check(at.rules, stake, owners, coins)
        except TavernError as error:
            if at.turns and turns.games_played(tavern, at):
                raise TavernError(f"{error} {turns.shortfall(tavern, at)}") from None
            raise
        ids = [owner.id for owner in owners]
        if self.first and self.first not in ids:
            raise TavernError("Whoever starts must be in the game. Pick one of the players.")
        first = ids.index(self.first) if self.first else 0
        if not (self.first or at.rules.banked):
            first = tavern.rng.randrange(len(ids))
        account = ledger.open_account(tavern)
        rules = places.store_rules(at.rules)
        new = tavern.db.insert(
            "games", table_id=at.id, account=account, rules=rules, stake=stake, first=first
        )
        names = [owner.name for owner in owners]
        told = (
            f"{names[0]} bets {coins.show(stake)} against {names[-1]}."
            if at.rules.banked
            else f"{listed(names)} put up {coins.show(stake)} each."
        )
        tavern.say(told, "start", at.id, new)
        for seat, hold in enumerate(at.rules.holds(stake, len(ids))):
            tavern.db.insert("seats", game=new, seat=seat, owner=ids[seat])
            tables.set_sitter(tavern, at, ids[seat], "latest", new)
            ledger.post(tavern, ids[seat], account, hold)
        if not at.rules.banked:
            tavern.db.update("tables", at.id, stake=stake)
            tavern.db.rows("UPDATE sitters SET agreed = 0 WHERE table_id = ?", at.id)
        if at.solo and at.driver == "web" and owners[0].kind == "player":
            _npcs_bet_too(tavern, at)
        return new

    def _owners(self, tavern: Tavern, at: Table) -> list[Person]:
        playing = matches.open_games(tavern, at.id)
        if at.solo:
            if self.person is None:
                raise TavernError("Say who plays against the house.")
            tables.Sit(person=self.person, table=at.id).run(tavern)
            who = characters.person(tavern, self.person)
            if any(matches.match(tavern, game, at).owners[0].id == who.id for game in playing):
                raise TavernError(f"{who.name} is already in a game here. Finish it first.")
            return [who, at.house]
        if playing:
            raise TavernError("A game is under way here. Wait for the next one.")
        if at.turns:
            if pair := turns.next_pair(tavern, at):
                return pair
            raise TavernError("Every turn has been taken. Open a new table to go again.")
        owners = at.seated if tavern.actor == GM else at.ready
        if len(owners) < at.rules.seats[0]:
            raise TavernError(f"It takes {at.rules.seats[0]} to play. Wait for someone to join in.")
        return owners


def _npcs_bet_too(tavern: Tavern, at: Table) -> None:
    """Seated NPCs keep the players company, and so stop when they do."""
    for who in at.seated:
        if who.kind == "npc":
            tavern.attempt(Start(table=at.id, person=who.id))  # unless playing, or too poor


def pay(tavern: Tavern, game_id: int, at: Table, ended: str) -> None:
    """End a game. Each seat gets back what was held for it, with its net."""
    tavern.db.update("games", game_id, ended=ended)
    over, coins = matches.match(tavern, game_id, at), tavern.coins
    side_bets.call_off(tavern, over)
    nets = over.summary(coins)
    told = {
        "played": f"Paid: {nets}.",
        "time": f"Time is called, and everyone cashes in: {nets}.",
        "abandoned": "The game is abandoned, and every stake goes back.",
    }
    tavern.say(told[ended], "payout", at.id, game_id)
    ledger.pay_out(tavern, over.account, payouts(over))
    if ended != "abandoned":
        for owner, net in zip(over.owners, over.net, strict=True):
            tavern.db.insert("results", person=owner.id, kind="game", amount=net, game=game_id)


def payouts(over: Match) -> dict[int, int]:
    paid = zip(over.owners, over.holds, over.net, strict=True)
    return {owner.id: hold + net for owner, hold, net in paid}


class Abandon(Command):
    game: Id

    def run(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        tavern.db.update("games", playing.id, step=playing.step + 1)
        pay(tavern, playing.id, playing.table, "abandoned")


class CallTime(Command):
    """End the game with this round, or at once between rounds unless there is to be one more."""

    game: Id
    one_more: bool = False

    def run(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        playing.check_open()
        state = playing.state
        if playing.rules.banked:
            raise TavernError(f"{playing.rules.name} has no rounds. Finish or abandon the game.")
        if state.between_rounds and not self.one_more:
            tavern.db.update("games", playing.id, step=playing.step + 1, last_round=None)
            pay(tavern, playing.id, playing.table, "time")
        else:
            tavern.db.update("games", playing.id, last_round=state.round)
            tavern.say(f"Round {state.round} is the last!", "note", playing.table.id, playing.id)


class CloseTable(Command):
    """Any game still under way is abandoned, so a closed table holds nothing."""

    table: Id

    def run(self, tavern: Tavern) -> None:
        at = tables.open_table(tavern, self.table)
        for game_id in matches.open_games(tavern, at.id):
            Abandon(game=game_id).run(tavern)
        tavern.db.update("tables", at.id, open=False)
        if at.turns and (short := turns.shortfall(tavern, at)):
            tavern.say(f"The turns end early. {short}")
        tavern.say("The table closes.", "table", at.id)
