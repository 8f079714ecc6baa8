"""Checking the ledger against itself, and against each game's record.

It reads the tables in bulk and shares no loader with play, so a slip there shows here.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from taverndice.core.prompts import Over
from taverndice.core.tricks import ruled_nets
from taverndice.games.records import read_move
from taverndice.games.registry import game_of
from taverndice.tavern.store.database import Store
from taverndice.tavern.store.rules import stored_rules
from taverndice.tavern.tavern import Tavern

Rows = list[tuple[Any, ...]]

_parsed = lru_cache(10_000)(json.loads)  # the same few moves are made again and again


class _Game(NamedTuple):
    id: int
    rules: str
    stake: int
    first: int
    ended: str | None
    table_open: bool
    owners: Rows
    moves: Rows
    bets: Rows
    paid_in: Rows
    results: Rows
    rulings: Rows


_GAMES = """SELECT g.id, g.rules, g.stake, first, ended, open
    FROM games g JOIN tables ON tables.id = table_id ORDER BY g.id"""
# The rest of `_Game`. Each row begins with its game, and they come in that order.
_PARTS = (
    "SELECT game, owner FROM seats ORDER BY game, seat",
    "SELECT game, written FROM moves WHERE NOT undone ORDER BY game, number",
    "SELECT game, status, backer, stake, taker, against FROM bets ORDER BY game",
    """SELECT games.id, source, amount FROM entries JOIN games ON account = target UNION ALL
    SELECT games.id, target, -amount FROM entries JOIN games ON account = source ORDER BY 1""",
    "SELECT game, person, amount FROM results WHERE game AND NOT undone ORDER BY game",
    "SELECT game, ruling, seat FROM accusations WHERE ruling IN ('forfeit', 'void') ORDER BY game",
)

# A fault, and the query that finds each case of it.
_NEVER = (
    (
        "Game {}: an accusation waits at a closed table, or beside another.",
        """SELECT game FROM accusations JOIN tables ON tables.id = table_id
        WHERE ruling IS NOT 'dismiss' GROUP BY game
        HAVING count(*) > 1 OR max(ruling IS NULL AND NOT open)""",
    ),
    (
        "Game {}: a trick is put down to someone who did not have that seat.",
        "SELECT game FROM tricks LEFT JOIN seats USING (game, seat) WHERE owner IS NOT person",
    ),
    (
        "Game {}: what it holds of each purse is miscounted.",
        "SELECT DISTINCT game FROM seats JOIN games ON id = game WHERE open != (ended IS NULL)",
    ),
    (
        "Debt {}: the recaps do not match what was lent and repaid.",
        """SELECT id FROM debts LEFT JOIN (
            SELECT debt, sum(amount) AS net, sum(amount * (person = debtor)) AS borrowed
            FROM results CROSS JOIN debts ON debts.id = debt GROUP BY debt) ON debt = id
        WHERE net OR ifnull(borrowed, 0) != iif(holder, lent - paid, 0)""",
    ),
    (
        "{}: a result was filed, and is on no line for their sheet.",
        """SELECT DISTINCT name FROM results CROSS JOIN people ON people.id = person
        WHERE people.kind = 'player' AND recap AND amount AND NOT undone AND line IS NULL""",
    ),
)


def faults(tavern: Tavern, reach: Callable[[int], object] = lambda game: None) -> list[str]:
    """Everything that is wrong, at one consistent moment. `reach` hears of each game's id."""
    tavern.db.rows("PRAGMA cache_size = -32000")  # kB; checking an index jumps all over the file
    with tavern.db.transaction("DEFERRED"):
        if found := list(_file(tavern.db)):
            return found
        try:
            found += _balances(tavern)
            found += _tables(tavern.db)
            found += (fault.format(*row) for fault, sql in _NEVER for row in tavern.db.rows(sql))
            for game in _games(tavern.db):
                found += [f"Game {game.id}: {fault}" for fault in _game(game)]
                reach(game.id)
        except TypeError:  # SQLite lets any column hold anything
            found.append("The file is damaged: an amount is not a number.")
        return found


def _file(db: Store) -> Iterator[str]:
    for (finding,) in db.rows("PRAGMA integrity_check"):
        if finding != "ok":
            yield f"The file is damaged: {finding}"
    for table, row, missing, _ in db.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} refers to a row of {missing} that is gone."


def _balances(tavern: Tavern) -> Iterator[str]:
    db, show = tavern.db, tavern.coins.show
    posted: dict[int, int] = defaultdict(int)  # added up here, since SQLite's sums can overflow
    for source, target, amount in db.stream("SELECT source, target, amount FROM entries"):
        posted[source] -= amount
        posted[target] += amount
    sql = "SELECT id, balance, name FROM accounts LEFT JOIN people USING (id)"
    for account, balance, name in db.stream(sql):
        if balance != (due := posted[account]):
            holder = name or f"Account {account}"
            yield f"{holder} holds {show(balance)}, but the ledger comes to {show(due)}."


def _tables(db: Store) -> Iterator[str]:
    for table, rules in db.stream("SELECT id, rules FROM tables"):
        try:
            stored_rules(rules)
        except ValueError:
            yield f"Table {table}: its rules cannot be read."


def _games(db: Store) -> Iterator[_Game]:
    parts = [_by_game(db.stream(sql)) for sql in _PARTS]
    for row in db.stream(_GAMES):
        yield _Game._make((*row, *[rows_of(row[0]) for rows_of in parts]))


def _by_game(rows: Iterable[tuple[Any, ...]]) -> Callable[[int], Rows]:
    """Hands over each game's rows in turn, so that only one game's are ever in memory."""
    groups = ((game, list(group)) for game, group in groupby(rows, itemgetter(0)))
    ahead = next(groups, None)

    def rows_of(game: int) -> Rows:
        nonlocal ahead
        if not ahead or ahead[0] != game:
            return []
        found = ahead[1]
        ahead = next(groups, None)
        return found

    return rows_of


@lru_cache(2_000)  # Crabjack is short, so most of its games have been played before
def _replayed(
    stored: str, stake: int, seats: int, first: int, called: bool, *moves: str
) -> Over | None:
    rules = stored_rules(stored)
    state = game_of(rules).start(rules, stake, seats, first)
    for written in moves:
        state = state.apply(read_move(_parsed(written), state))
    prompt = (state.call_time() if called else state).prompt
    return prompt if isinstance(prompt, Over) else None


def _game(game: _Game) -> Iterator[str]:
    owners = [owner for _, owner in game.owners]
    moves = [written for _, written in game.moves]
    try:
        over = _replayed(
            game.rules, game.stake, len(owners), game.first, game.ended == "time", *moves
        )
        won = list(zip(owners, over.net, strict=True)) if over else []
        for _, ruling, seat in game.rulings:
            staked = stored_rules(game.rules).holds(game.stake, len(owners))
            won = list(zip(owners, ruled_nets(ruling, seat, game.stake, staked), strict=True))
        holds = () if game.ended else stored_rules(game.rules).holds(game.stake, len(owners))
        held = list(zip(owners, holds, strict=True)) if holds else []
    except (ValueError, LookupError, TypeError, ArithmeticError):
        yield "its record does not replay."
        return
    if bool(over) != (game.ended in ("played", "time")):
        yield "its moves and its ending disagree."
    if not (game.ended or game.table_open):
        yield "it holds coin at a closed table."
    for _, status, backer, stake, taker, against in game.bets:
        if status == "taken":
            held += [(backer, stake), (taker, against)]
        elif status == "won":
            won += [(backer, against), (taker, -against)]
        elif status == "lost":
            won += [(backer, -stake), (taker, stake)]
    if _differ(game.paid_in, held + [(person, -amount) for person, amount in won]):
        yield "the coin that it took and paid does not match its record."
    if _differ(game.results, won):
        yield "its results in the recap do not match its record."


def _differ(stored: Rows, due: list[tuple[int, int]]) -> bool:
    """Whether anyone's amounts add up differently."""
    gaps: dict[int, int] = defaultdict(int)
    for _, person, amount in stored:
        gaps[person] += amount
    for person, amount in due:
        gaps[person] -= amount
    return any(gaps.values())
