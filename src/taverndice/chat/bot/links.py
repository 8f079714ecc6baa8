"""Which Discord user is which viewer. It outlives a restart."""

from taverndice.live.viewers import WATCHER, Key, ShutOut, Viewer
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access
from taverndice.tavern.rows import discord_rows
from taverndice.tavern.tavern import Tavern, tracked


@tracked
def master(tavern: Tavern) -> tuple[int, str] | None:
    """Their id and name. Changing the game master's link shuts them out too."""
    return discord_rows.master(tavern, access.digest(tavern.setting("secret")))


def set_master(user: tuple[int, str] | None, tavern: Tavern) -> None:
    with tavern.together():
        discord_rows.set_master(tavern, user, access.digest(tavern.setting("secret")))


@tracked
def key(tavern: Tavern, user: int) -> Key:
    proved = master(tavern)
    if proved and proved[0] == user:
        return Key("gm", tavern.setting("secret"))
    return Key("seat", discord_rows.token(tavern, user))


def viewer(tavern: Tavern, user: int) -> Viewer:
    try:
        return key(tavern, user).holder(tavern)
    except ShutOut:
        return WATCHER


def join(user: int, typed: dict[str, object], tavern: Tavern) -> None:
    with tavern.together():
        token = discord_rows.token(tavern, user) or access.new_token()
        discord_rows.set_token(tavern, user, token)
        tavern.do(Join.read(typed | {"token": token}, tavern.coins))


def forget(user: int, tavern: Tavern) -> None:
    tavern.do(access.Forget(token=discord_rows.token(tavern, user)))
