"""The `results` table: what people win, lose and are given, which belongs on their sheets."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from taverndice.tavern.tavern import Tavern, tracked

# One of kind "debt" keeps someone's debts as they then stood. Before format 3 its amount was
# what they had lost on credit.
Kind = Literal["game", "bet", "gift", "debt"]
DebtEnding = Literal["seized", "cleared", "passed", "forfeited"]  # of a debt, for that person


class Result(NamedTuple):
    id: int
    person: int
    kind: Kind
    amount: int
    bet: int | None
    recap: int | None  # under which it is filed


_COLUMNS = ", ".join(Result._fields)


def add(tavern: Tavern, person_id: int, kind: Kind, amount: int, **columns: object) -> None:
    tavern.db.insert("results", person=person_id, kind=kind, amount=amount, **columns)


def undo(tavern: Tavern, taken_back: Iterable[Result]) -> None:
    for result in taken_back:
        tavern.db.update("results", result.id, undone=True)


@tracked
def of_game(tavern: Tavern, game_id: int) -> list[Result]:
    """Those that stand, its side bets' too."""
    rows = tavern.db.select("results", "game", game_id, "AND NOT undone", only=_COLUMNS)
    return [Result(*row) for row in rows]


def of_recap(tavern: Tavern, recap_id: int) -> list[Result]:
    rest = "AND NOT undone ORDER BY id"
    rows = tavern.db.select("results", "recap", recap_id, rest, only=_COLUMNS)
    return [Result(*row) for row in rows]


@tracked
def paid_by_game(tavern: Tavern, game_id: int) -> dict[int, int]:
    """What a game paid each of its players, without replaying it."""
    rest = "AND kind = 'game' AND NOT undone GROUP BY person"
    rows = tavern.db.select("results", "game", game_id, rest, only="person, sum(amount)")
    return {row[0]: row[1] for row in rows}


@tracked
def latest_side_bets(tavern: Tavern, person_id: int) -> tuple[int | None, int]:
    """The game on which someone's side bet was last settled, and what they made on it in all."""
    rest = """AND recap IS NULL AND kind = 'bet' AND NOT undone
        GROUP BY game ORDER BY max(id) DESC LIMIT 1"""
    rows = tavern.db.select("results", "person", person_id, rest, only="game, sum(amount)")
    return (rows[0][0], rows[0][1]) if rows else (None, 0)


def unfiled_sum(tavern: Tavern, person_id: int) -> int | None:
    """The sum of someone's results that are in no recap, or None where there are none."""
    rest = "AND recap IS NULL AND NOT undone"
    (row,) = tavern.db.select("results", "person", person_id, rest, only="sum(amount)")
    total: int | None = row[0]
    return total


def file(tavern: Tavern, person_id: int, recap_id: int) -> None:
    sql = "UPDATE results SET recap = ? WHERE recap IS NULL AND person = ?"
    tavern.db.rows(sql, recap_id, person_id)


def put_on_line(tavern: Tavern, person_id: int, recap_id: int | None, line_id: int) -> None:
    sql = "UPDATE results SET line = ? WHERE recap IS ? AND person = ? AND line IS NULL"
    tavern.db.rows(sql, line_id, recap_id, person_id)


def last_id(tavern: Tavern) -> int:
    return tavern.db.value("SELECT max(id) FROM results") or 0


class Selection(NamedTuple):
    """Some results, which are added up where they lie, since a recap may hold very many."""

    condition: str  # it is made only from ids

    def of_people(self, people: Iterable[int]) -> "Selection":
        return Selection(f"{self.condition} AND person IN ({_listed(people)})")


UNFILED = Selection("recap IS NULL")


def filed_under(recaps: Iterable[int]) -> Selection:
    return Selection(f"recap IN ({_listed(recaps)})")


def numbered(first: int, stop: int, but_recaps: Iterable[int]) -> Selection:
    others = _listed(but_recaps)
    return Selection(f"id >= {first:d} AND id < {stop:d} AND ifnull(recap, 0) NOT IN ({others})")


def _listed(ids: Iterable[int]) -> str:
    return ", ".join(f"{number:d}" for number in ids)


class Subtotal(NamedTuple):
    person: int
    kind: Kind
    debt: int | None
    ending: DebtEnding | None
    results: int
    amount: int
    last: int
    standing: str | None  # the last result's


_SUMS = "person, kind, debt, ending, count(*), sum(amount), max(id), standing"
_GROUPED = "AND NOT undone GROUP BY person, kind, debt, ending"


def sums(tavern: Tavern, which: Selection) -> list[Subtotal]:
    sql = f"SELECT {_SUMS} FROM results WHERE {which.condition} {_GROUPED}"
    return [Subtotal(*row) for row in tavern.db.rows(sql)]


def sums_on_line(tavern: Tavern, line_id: int) -> list[Subtotal]:
    return [
        Subtotal(*row) for row in tavern.db.select("results", "line", line_id, _GROUPED, only=_SUMS)
    ]


def _of_games(which: Selection) -> str:
    return f"FROM results WHERE {which.condition} AND kind = 'game' AND NOT undone"


def any_games(tavern: Tavern, which: Selection) -> bool:
    return bool(tavern.db.value(f"SELECT 1 {_of_games(which)} LIMIT 1"))


def count_games(tavern: Tavern, which: Selection) -> int:
    return int(tavern.db.value(f"SELECT count(DISTINCT game) {_of_games(which)}"))


def games_and_people(tavern: Tavern, which: Selection) -> list[tuple[int, int]]:
    """Each game, once for each person whose result in it is selected."""
    return [(game, who) for game, who in tavern.db.rows(f"SELECT game, person {_of_games(which)}")]


def best_wins(tavern: Tavern, which: Selection) -> dict[int, int]:
    """The most that each person won in one game."""
    sql = f"SELECT person, max(amount) {_of_games(which)} AND amount > 0 GROUP BY person"
    return tavern.db.pairs(f"{sql} ORDER BY recap IS NULL, recap, person")


def game_by_game(tavern: Tavern, which: Selection) -> list[tuple[int, int]]:
    """Each person and what a game paid them, in the order that the games ended."""
    sql = f"SELECT person, sum(amount) {_of_games(which)} GROUP BY game, person ORDER BY max(id)"
    return [(who, amount) for who, amount in tavern.db.rows(sql)]
