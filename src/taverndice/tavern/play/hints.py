"""Who may be told the best move."""

from taverndice.core.errors import TavernError
from taverndice.core.game import State
from taverndice.games.registry import game_of
from taverndice.tavern.play.matches import Match
from taverndice.tavern.tavern import GM, Tavern


def position(tavern: Tavern, playing: Match, asker: int | None) -> State:
    """The choice to advise on. With no asker, it is for whoever has to choose."""
    if asker != GM and not tavern.gives_hints:
        raise TavernError("The game master has turned hints off. You are on your own.")
    choosers = [] if playing.rolling else [playing.owners[seat].id for seat in playing.waiting]
    if not choosers or asker not in (None, GM, *choosers):
        raise TavernError("You have nothing to choose now. Ask at your next choice.")
    return playing.state


def hint(state: State) -> str:
    """It takes no tavern, so that a worker process can run it."""
    return f"{game_of(state.rules).strategy.hint(state).reason}."
