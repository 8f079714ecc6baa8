"""What play holds of someone's coin, and so whether they can walk away with their purse."""

from collections import Counter

from taverndice.core.errors import TavernError
from taverndice.tavern.people.characters import Member, Person
from taverndice.tavern.rows import (
    accusation_rows,
    bet_rows,
    correction_rows,
    game_rows,
    sitter_rows,
)
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def of(tavern: Tavern, person_id: int) -> dict[int, int]:
    """What each open game holds, with its side bets."""
    amounts = Counter[int]()
    for game_id, seat in game_rows.open_seats(tavern, person_id).items():
        seats = len(game_rows.owner_ids(tavern, game_id))
        stake = game_rows.stake(tavern, game_id)
        amounts[game_id] += game_rows.rules(tavern, game_id).holds(stake, seats)[seat]
    for bet in bet_rows.holding_coin_of(tavern, person_id):
        amounts[bet.game] += bet.stakes[person_id]
    return dict(amounts)


def held(tavern: Tavern, person_id: int) -> int:
    return sum(of(tavern, person_id).values())


def check_not_playing(tavern: Tavern, who: Member | Person) -> None:
    games = of(tavern, who.id)
    if not games:
        return
    if tavern.actor != GM:
        raise TavernError("You have coin on a game that is under way. Wait until it is over.")
    raise TavernError(f"{who.name} has coin on game {min(games)}. Finish or abandon it first.")


def check_may_leave(tavern: Tavern, who: Member | Person) -> None:
    check_not_playing(tavern, who)
    check_no_answer_due(tavern, who)


def check_no_answer_due(tavern: Tavern, who: Member | Person) -> None:
    """Only the game master can let coin go that their own answer may yet move."""
    if tavern.actor == GM:
        return
    for game_id in accusation_rows.games_waiting(tavern):
        if who.id in game_rows.owner_ids(tavern, game_id):
            raise TavernError(f"A game of {who.name}'s is in dispute. Wait for the ruling.")
    for request in correction_rows.waiting(tavern):
        bets = bet_rows.settled_from(tavern, request.game, request.move)
        players = game_rows.owner_ids(tavern, request.game)
        concerned = who.id in players or any(who.id in bet.stakes for bet in bets)
        if concerned and who.id != request.asker:
            raise TavernError(
                f"A mistyped roll may be corrected, and that could change {who.name}'s result. "
                "Wait for the game master's answer."
            )


def leave_play(tavern: Tavern, who: Member | Person) -> None:
    """Their visit is over, so they give up their seats, and any offer that nobody has taken."""
    sitter_rows.leave_open_tables(tavern, who.id)
    for game_id in game_rows.under_way(tavern):
        for bet in bet_rows.live(tavern, game_id):
            if bet.status == "offered" and bet.backer == who.id:
                bet_rows.mark(tavern, bet.id, "lapsed")
                table_id = game_rows.table_of(tavern, game_id)
                tavern.tell("bet-withdrawn", table_id, game_id, who=who.name)
