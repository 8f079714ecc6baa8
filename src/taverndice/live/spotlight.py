"""Where to look: the table for a big screen, and the game for each viewer."""

from taverndice.live import log
from taverndice.tavern.play.tables import formats, tables
from taverndice.tavern.rows import bet_rows, game_rows, table_rows
from taverndice.tavern.store import events
from taverndice.tavern.tavern import Tavern, tracked

BEATS = ("table", "start", "verdict", "payout")  # the tones that are worth turning to
LOOK_BACK = 40  # events, in the whole tavern
LINGERS = 8  # lines for which a game holds an onlooker's eye


@tracked
def liveliest_table(tavern: Tavern) -> int | None:
    """It turns for a beat rather than for each move, so that two busy tables do not flicker."""
    every = table_rows.open_tables(tavern)
    if len(every) <= 1:
        return max(every, default=None)
    public = events.latest_public(tavern.db, LOOK_BACK)
    latest = [event for event in public if event.table_id in every]
    beat = next((event.table_id for event in latest if event.tone in BEATS), None)
    if beat and game_rows.open_games(tavern, beat):
        return beat
    in_play = (event.table_id for event in latest if event.game or event.tone in BEATS)
    return next(in_play, max(every))


@tracked
def on_show(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    return tuple(formats.of(tavern, tables.table(tavern, table_id)).on_show())


@tracked
def own_game(tavern: Tavern, person_id: int, table_id: int) -> int | None:
    return formats.of(tavern, tables.table(tavern, table_id)).game_of(person_id)


@tracked
def focus(tavern: Tavern, person_id: int | None, table_id: int) -> int | None:
    """Their own game, or else the latest to move of those that concern them.

    No roll ends a game's claim to be seen, so the board never turns away as its dice land.
    """
    shown = on_show(tavern, table_id)
    if len(shown) <= 1:
        return max(shown, default=None)
    own = own_game(tavern, person_id, table_id) if person_id else None
    under_way = game_rows.open_games(tavern, table_id)
    if own in under_way:
        return own
    pauses = tables.terms(tavern, table_id).pauses
    bet_on = [game_id for game_id in shown if person_id in _bettors(tavern, game_id)]
    if any(game_id in under_way for game_id in bet_on):
        followed = bet_on
    else:
        followed = [game for game in shown if pauses or game == own or _bettors(tavern, game)]
    if followed == [own]:
        return own  # most phones, which so need not read the log
    lines = reversed(log.public(tavern, table_id))
    moved = [line.game for line in lines if line.game and line.game in shown]
    for game_id in moved:
        if game_id in followed:
            return game_id
    waiting = [game_id for game_id in followed if game_id in under_way]
    return min(waiting, default=None) or own or min(moved[:LINGERS], default=max(shown))


@tracked
def _bettors(tavern: Tavern, game_id: int) -> frozenset[int]:
    bets = bet_rows.ever_made(tavern, game_id)
    return frozenset(who for bet in bets for who in (bet.backer, bet.taker) if who)
