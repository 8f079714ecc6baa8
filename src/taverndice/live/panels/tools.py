"""The game master's hand on each game: undoing, and starting its NPCs again."""

from taverndice.live import npc_driver
from taverndice.live.actions import Offers, Panels, panel
from taverndice.live.spotlight import on_show
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.dealing.undo import Undo
from taverndice.tavern.play.evening.table_setup import Drive
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if not viewer.is_gm:
        return ()
    undoing = (undo for game in on_show(tavern, table_id) for undo in _undo(tavern, game))
    return (*_driver(tavern, table_id), *undoing)


@tracked
def _driver(tavern: Tavern, table_id: int) -> Panels:
    offer = Offers(tavern, GM)
    drive = Drive(table=table_id, driver="web")
    if tables.terms(tavern, table_id).driver != "web":
        told = "The terminal plays this table’s NPCs."
        return panel("notice", "driver", told, offer("Take it over", drive))
    if trouble := npc_driver.trouble(tavern, table_id):
        told = f"The NPCs have stopped. {trouble}"
        return panel("notice", "driver", told, offer("Try again", drive))
    return ()


@tracked
def _undo(tavern: Tavern, game: int) -> Panels:
    undo = Undo(game=game, step=matches.match(tavern, game).step)
    offered = Offers(tavern, GM)("Undo", undo, look="quiet")
    return panel("tools", f"undo {game}", offered, game=game)


@tracked
def seldom(tavern: Tavern, game: int) -> Panels:
    """Checking these is dear, so a page asks for them only once it is to show them."""
    offer = Offers(tavern, GM)
    step = matches.match(tavern, game).step
    ways = {
        "Undo the round": Undo(game=game, step=step, round=True),
        "Undo, with fresh dice": Undo(game=game, step=step, fresh=True),
    }
    each = (offer(label, undo, look="quiet", folded=True) for label, undo in ways.items())
    return panel("tools", f"tools {game}", *each, game=game)
