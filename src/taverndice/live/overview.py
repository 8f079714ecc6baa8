"""What the game master's own page adds to the view."""

from typing import NamedTuple

from taverndice.core.game import Rules
from taverndice.core.text import counted
from taverndice.games.registry import game_of
from taverndice.games.rules_files import PITCHES, preset
from taverndice.live import sums
from taverndice.live.panels import opener, seats
from taverndice.tavern.people import access, big_screen
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern, tracked

PACE = 6  # seconds that a table takes over each choice, throw or result
LONGEST = 180  # minutes


class Tile(NamedTuple):
    label: str  # its action's
    length: str  # none until it is worked out, which is why no view holds it
    look: str


class Overview(NamedTuple):
    sitters: tuple[tuple[int, str], ...]
    tiles: tuple[Tile, ...]
    screen_key: str
    shared: bool  # whether a player here has no phone, and so uses this page


@tracked
def overview(tavern: Tavern, table_id: int | None) -> Overview:
    seated = tables.table(tavern, table_id).seated if table_id else []
    playing = [who.id for who in seated if who.kind == "player"]
    players = len(playing or seats.visitors(tavern))
    tiles = _tiles(tavern, players, len(seated) or players)
    shared = not all(access.has_phone(tavern, who) for who in playing)
    return Overview(tuple((it.id, it.name) for it in seated), tiles, big_screen.key(tavern), shared)


@tracked
def _tiles(tavern: Tavern, players: int, gamblers: int) -> tuple[Tile, ...]:
    def tile(label: str, rules: Rules, count: int, look: str = "") -> Tile:
        count = min(max(count, rules.seats[0]), rules.seats[-1])
        return Tile(label, sums.known(tavern, length, rules, count) or "", look)

    return (
        *(tile(preset(key).name, preset(key), gamblers) for key in PITCHES),
        *(
            tile(it.name, it.rules, max(players, 1) + len(it.regulars), it.look)
            for it in opener.on_offer(tavern)
        ),
    )


def length(rules: Rules, seats: int) -> str:
    module = game_of(rules).extra("length")
    if not module:
        return ""
    minutes = module.pauses(rules, seats) * PACE / 60
    if minutes < 1:
        usual = "Under a minute"
    elif minutes > LONGEST:
        usual = "Hours"
    else:
        step = 1 if minutes < 15 else 5
        usual = f"About {counted(step * round(minutes / step), 'minute')}"
    return usual + (" a game" if rules.banked else f" for {seats}")
