"""Money. Every entry moves an amount between two accounts, so they always sum to nothing."""

from collections.abc import Mapping

from taverndice.core.errors import TavernError
from taverndice.tavern.rows import (
    game_rows,
)
from taverndice.tavern.tavern import Tavern, tracked

OUTSIDE = 0
MAX_IN_PLAY = 10**18  # keeps every sum inside SQLite's integers


def open_account(tavern: Tavern) -> int:
    return tavern.db.insert("accounts", balance=0)


def balance(tavern: Tavern, account: int) -> int:
    return int(tavern.db.select("accounts", "id", account, only="balance")[0][0])


def balance_and_credit(tavern: Tavern, account: int) -> tuple[int, int]:
    (row,) = tavern.db.select("accounts", "id", account, only="balance, credit")
    return row["balance"], row["credit"]


def set_credit(tavern: Tavern, account: int, credit: int) -> None:
    tavern.db.update("accounts", account, credit=credit)


def has_moved_beyond(tavern: Tavern, account: int) -> bool:
    """Whether any coin has moved, other than between this account and the world outside."""
    sql = "SELECT 1 FROM entries WHERE source + target != ? + ? LIMIT 1"
    return bool(tavern.db.value(sql, account, OUTSIDE))


def held(tavern: Tavern) -> int:
    """What open games and their side bets hold."""
    games = game_rows.under_way(tavern)
    return sum(balance(tavern, game_rows.get(tavern, game_id).account) for game_id in games)


@tracked
def _room(tavern: Tavern) -> int:
    """It is capped, so that one person's coin arriving changes nobody else's view."""
    return min(MAX_IN_PLAY + balance(tavern, OUTSIDE), MAX_IN_PLAY // 2)


def check_room(tavern: Tavern, amount: int) -> None:
    if amount > _room(tavern):
        raise TavernError("That is more coin than one tavern can count. Take some out first.")


def post(tavern: Tavern, source: int, target: int, amount: int) -> None:
    """Move coin, as part of the event just told. A negative amount goes the other way."""
    if amount < 0:
        source, target, amount = target, source, -amount
    if not amount or source == target:
        return
    if source == OUTSIDE:
        check_room(tavern, amount)
    db = tavern.db
    db.insert("entries", event=tavern.last_event, source=source, target=target, amount=amount)
    db.rows("UPDATE accounts SET balance = balance - ? WHERE id = ?", amount, source)
    db.rows("UPDATE accounts SET balance = balance + ? WHERE id = ?", amount, target)


def pay_out(tavern: Tavern, account: int, amounts: Mapping[int, int]) -> None:
    """Pay each purse from an account. Those that owe it pay in first."""
    for person, amount in sorted(amounts.items(), key=lambda item: item[1]):
        post(tavern, account, person, amount)
