"""What outlives a restart: which user is which device, and which channel shows which table."""

from typing import NamedTuple

from taverndice.live.viewers import WATCHER, Key, ShutOut, Viewer
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access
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
    with tavern.together():
        tavern.db.rows(
            "DELETE FROM discord_channels WHERE id = ? AND table_id = ?",
            showing.channel,
            showing.table,
        )


@tracked
def users(tavern: Tavern) -> tuple[int, ...]:
    sql = "SELECT id FROM discord_users UNION SELECT id FROM discord_masters"
    return tuple(user for (user,) in tavern.db.rows(sql))


@tracked
def master(tavern: Tavern) -> tuple[int, str] | None:
    """Their id and name. Changing the game master's link shuts them out too."""
    sql = "SELECT id, name FROM discord_masters WHERE secret = ?"
    rows = tavern.db.rows(sql, access.digest(tavern.setting("secret")))
    return (rows[0][0], rows[0][1]) if rows else None


def set_master(user: tuple[int, str] | None, tavern: Tavern) -> None:
    with tavern.together():
        tavern.db.rows("DELETE FROM discord_masters")
        if user:
            secret = access.digest(tavern.setting("secret"))
            tavern.db.insert("discord_masters", id=user[0], name=user[1], secret=secret)


@tracked
def key(tavern: Tavern, user: int) -> Key:
    proved = master(tavern)
    if proved and proved[0] == user:
        return Key("gm", tavern.setting("secret"))
    return Key("seat", _token(tavern, user))


def viewer(tavern: Tavern, user: int) -> Viewer:
    try:
        return key(tavern, user).holder(tavern)
    except ShutOut:
        return WATCHER


def _token(tavern: Tavern, user: int) -> str:
    return next((row["token"] for row in tavern.db.select("discord_users", "id", user)), "")


def join(user: int, typed: dict[str, object], tavern: Tavern) -> None:
    with tavern.together():
        token = _token(tavern, user) or access.new_token()
        tavern.db.rows("REPLACE INTO discord_users VALUES (?, ?)", user, token)
        tavern.do(Join.read(typed | {"token": token}, tavern.coins))


def forget(user: int, tavern: Tavern) -> None:
    tavern.do(access.Forget(token=_token(tavern, user)))
