"""What play holds of someone's coin, and so whether they can walk away with their purse."""

from collections import Counter

from taverndice.core.errors import TavernError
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


def check_not_playing(tavern: Tavern, person_id: int, name: str) -> None:
    games = of(tavern, person_id)
    if not games:
        return
    if tavern.actor != GM:
        raise TavernError("You have coin on a game that is under way. Wait until it is over.")
    raise TavernError(f"{name} has coin on game {min(games)}. Finish or abandon it first.")


def check_may_leave(tavern: Tavern, person_id: int, name: str) -> None:
    check_not_playing(tavern, person_id, name)
    check_no_answer_due(tavern, person_id, name)


def check_no_answer_due(tavern: Tavern, person_id: int, name: str) -> None:
    """Only the game master can let coin go that their own answer may yet move."""
    if tavern.actor == GM:
        return
    for game_id in accusation_rows.games_waiting(tavern):
        if person_id in game_rows.owner_ids(tavern, game_id):
            raise TavernError(f"A game of {name}'s is in dispute. Wait for the ruling.")
    for request in correction_rows.waiting(tavern):
        bets = bet_rows.settled_from(tavern, request.game, request.move)
        players = game_rows.owner_ids(tavern, request.game)
        concerned = person_id in players or any(person_id in bet.stakes for bet in bets)
        if concerned and person_id != request.asker:
            raise TavernError(
                f"A mistyped roll may be corrected, and that could change {name}'s result. "
                "Wait for the game master's answer."
            )


def leave_play(tavern: Tavern, person_id: int, name: str) -> None:
    """Their visit is over, so they give up their seats, and any offer that nobody has taken."""
    sitter_rows.leave_open_tables(tavern, person_id)
    for game_id in game_rows.under_way(tavern):
        for bet in bet_rows.live(tavern, game_id):
            if bet.status == "offered" and bet.backer == person_id:
                bet_rows.mark(tavern, bet.id, "lapsed")
                tavern.tell("bet-withdrawn", game_rows.table_of(tavern, game_id), game_id, who=name)
