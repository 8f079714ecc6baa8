"""The Discord tables: which user is which device, and which channel shows which table."""

from typing import NamedTuple

from taverndice.tavern.tavern import Tavern, tracked


class Showing(NamedTuple):
    channel: int
    table: int
    message: int | None
    told: int


def showings(tavern: Tavern) -> list[Showing]:
    return [Showing(*row) for row in tavern.db.rows("SELECT * FROM discord_channels")]


def save(showing: Showing, tavern: Tavern) -> None:
    with tavern.together():
        tavern.db.rows("REPLACE INTO discord_channels VALUES (?, ?, ?, ?)", *showing)


def drop(showing: Showing, tavern: Tavern) -> None:
    sql = "DELETE FROM discord_channels WHERE id = ? AND table_id = ?"
    with tavern.together():
        tavern.db.rows(sql, showing.channel, showing.table)


@tracked
def users(tavern: Tavern) -> tuple[int, ...]:
    sql = "SELECT id FROM discord_users UNION SELECT id FROM discord_masters"
    return tuple(user for (user,) in tavern.db.rows(sql))


def token(tavern: Tavern, user: int) -> str:
    rows = tavern.db.select("discord_users", "id", user)
    return str(rows[0]["token"]) if rows else ""


def set_token(tavern: Tavern, user: int, token: str) -> None:
    tavern.db.rows("REPLACE INTO discord_users VALUES (?, ?)", user, token)


def master(tavern: Tavern, secret_digest: str) -> tuple[int, str] | None:
    """The id and name of whoever has shown that they know this secret."""
    rows = tavern.db.rows("SELECT id, name FROM discord_masters WHERE secret = ?", secret_digest)
    return (rows[0]["id"], rows[0]["name"]) if rows else None


def set_master(tavern: Tavern, user: tuple[int, str] | None, secret_digest: str) -> None:
    tavern.db.rows("DELETE FROM discord_masters")
    if user:
        user_id, name = user
        tavern.db.insert("discord_masters", id=user_id, name=name, secret=secret_digest)


def forget_all(tavern: Tavern) -> None:
    for table in ("discord_users", "discord_masters", "discord_channels"):
        tavern.db.rows(f"DELETE FROM {table}")
