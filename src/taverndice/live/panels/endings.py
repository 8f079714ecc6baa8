"""All the game master's ways to bring play to an end, short of closing up for the night."""

from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.tavern.play.dealing.clock import USUAL_MINUTES, StopTheClock, WrapUp
from taverndice.tavern.play.dealing.playing_out import PlayOut
from taverndice.tavern.play.dealing.start_and_end import Abandon, CallTime, CloseTable, PlayOn
from taverndice.tavern.play.evening.last_games import WAYS
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def panels(tavern: Tavern, table_id: int) -> Panels:
    """The gentlest come first."""
    games = game_rows.open_games(tavern, table_id)
    each = tuple(ways for game in games for ways in _one_game(tavern, game))
    return _clock(tavern) + each + _watch(tavern) + _close(tavern, table_id, bool(games))


@tracked
def _clock(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    minutes = Input("minutes", "Minutes to go", str(USUAL_MINUTES))
    return panel(
        "settings",
        "clock",
        "Every table wraps up together." if len(table_rows.open_tables(tavern)) > 1 else "",
        offer("Play on", StopTheClock()) or offer("Wrap up in five minutes", WrapUp()),
        offer("Wrap up", WrapUp(), minutes, folded=True),
        title="The clock",
        more="Another time",
    )


@tracked
def _one_game(tavern: Tavern, game: int) -> Panels:
    playing = matches.match(tavern, game)
    offer = Offers(tavern, GM)
    between_rounds = playing.state.between_rounds
    last = "One more round" if between_rounds else "Last round"
    sure = "Abandon this game and return the stakes?"
    return panel(
        "settings",
        f"ending {game}",
        offer("Call off the last round", PlayOn(game=game)),
        None if playing.last_round else offer(last, CallTime(game=game, one_more=True)),
        offer("Call time now", CallTime(game=game)) if between_rounds else None,
        offer("Play out the rest", PlayOut(game=game)),
        offer("Abandon", Abandon(game=game), confirm=sure),
        title=f"{playing.names[0]}’s game" if playing.rules.banked else "This game",
        game=game,
    )


@tracked
def _watch(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    ways = (
        offer(f"The watch bursts in: {words.lower()}", WatchBurstsIn(games=way), folded=True)
        for way, words in WAYS.items()
    )
    return panel("settings", "watch", *ways, more="The watch ends every game, at every table")


@tracked
def _close(tavern: Tavern, table_id: int, under_way: bool) -> Panels:
    sure = "Close the table, and abandon the game on it?" if under_way else ""
    close = Offers(tavern, GM)("Close the table", CloseTable(table=table_id), confirm=sure)
    return panel("settings", "close", close)
