"""The `games` table, and each game's `seats`."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.tavern.store.rules import store_rules, stored_rules
from taverndice.tavern.tavern import Tavern, tracked


class GameRow(NamedTuple):
    time: int
    table_id: int
    account: int
    stake: int
    first: int
    step: int
    last_move: int
    last_round: int | None
    bets_closed_at: int | None  # a step
    played_out: bool
    seed: int  # of the dice with which it is played out
    npcs_wait: bool
    ended: str | None


def get(tavern: Tavern, game_id: int) -> GameRow:
    rows = tavern.db.select("games", "id", game_id, only=", ".join(GameRow._fields))
    if not rows:
        raise TavernError(f"There is no game {game_id}. Pick one from the list of games.")
    return GameRow(*rows[0])


def add(
    tavern: Tavern,
    table_id: int,
    account: int,
    rules: Rules,
    stake: int,
    owners: Sequence[int],
    first: int,
) -> int:
    new = tavern.db.insert(
        "games",
        time=tavern.now,
        table_id=table_id,
        account=account,
        rules=store_rules(rules),
        stake=stake,
        first=first,
    )
    for seat, owner in enumerate(owners):
        tavern.db.insert("seats", game=new, seat=seat, owner=owner)
    return new


def update(tavern: Tavern, game_id: int, **columns: object) -> None:
    tavern.db.update("games", game_id, **columns)


def advance(tavern: Tavern, game_id: int) -> None:
    """Make stale every move that was sent before now."""
    tavern.db.rows("UPDATE games SET step = step + 1 WHERE id = ?", game_id)


@tracked
def rules(tavern: Tavern, game_id: int) -> Rules:
    (row,) = tavern.db.select("games", "id", game_id, only="rules")
    with tavern.db.trusted(f"game {game_id} has lost its rules"):
        return stored_rules(row["rules"])


@tracked
def stake(tavern: Tavern, game_id: int) -> int:
    (row,) = tavern.db.select("games", "id", game_id, only="stake")
    return int(row["stake"])


@tracked
def table_of(tavern: Tavern, game_id: int) -> int:
    (row,) = tavern.db.select("games", "id", game_id, only="table_id")
    return int(row["table_id"])


@tracked
def is_open(tavern: Tavern, game_id: int) -> bool:
    return bool(tavern.db.select("games", "id", game_id, "AND ended IS NULL", only="1"))


@tracked
def owner_ids(tavern: Tavern, game_id: int) -> tuple[int, ...]:
    seats = tavern.db.select("seats", "game", game_id, "ORDER BY seat", only="owner")
    return tuple(owner for (owner,) in seats)


def open_seats(tavern: Tavern, person_id: int) -> dict[int, int]:
    """Someone's seat in each game that is under way."""
    rows = tavern.db.select("seats", "owner", person_id, "AND open", only="game, seat")
    return {row["game"]: row["seat"] for row in rows}


@tracked
def open_games(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    rows = tavern.db.select("games", "table_id", table_id, "AND ended IS NULL", only="id")
    return tuple(sorted(game_id for (game_id,) in rows))


@tracked
def under_way(tavern: Tavern) -> tuple[int, ...]:
    """The open games at every table."""
    rows = tavern.db.rows("SELECT id FROM games INDEXED BY open_games WHERE ended IS NULL")
    return tuple(sorted(game_id for (game_id,) in rows))


@tracked
def latest_game(tavern: Tavern, table_id: int) -> int | None:
    ((found,),) = tavern.db.select("games", "table_id", table_id, only="max(id)")
    return int(found) if found else None


@tracked
def endings(tavern: Tavern, table_id: int) -> dict[int, str | None]:
    """How each game at a table has ended, if it has."""
    rows = tavern.db.select("games", "table_id", table_id, "ORDER BY id", only="id, ended")
    return {row["id"]: row["ended"] for row in rows}


def begun_after(tavern: Tavern, table_id: int, game_id: int) -> list[int]:
    rows = tavern.db.select("games", "table_id", table_id, "AND id > ?", game_id, only="id")
    return [later for (later,) in rows]


def newest(tavern: Tavern, count: int) -> list[int]:
    rows = tavern.db.rows("SELECT id FROM games ORDER BY id DESC LIMIT ?", count)
    return [game_id for (game_id,) in rows]


def games_played_at(tavern: Tavern, table_ids: Sequence[int]) -> dict[int, int]:
    """How many games each person has had a seat in, at these tables."""
    sql = """SELECT owner, count(*) FROM games JOIN seats ON game = id
        WHERE table_id IN (SELECT value FROM json_each(?)) GROUP BY owner"""
    return tavern.db.pairs(sql, json.dumps(table_ids))
