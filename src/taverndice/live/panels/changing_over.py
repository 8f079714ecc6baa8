"""A table whose place has been given another game or banker in mid-play."""

from taverndice.live.actions import Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.evening import scene_changes, scenes
from taverndice.tavern.play.evening.scene_changes import ChangeOver
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    return notice(tavern, table_id) if viewer.is_gm else ()


@tracked
def notice(tavern: Tavern, table_id: int) -> Panels:
    if not scene_changes.is_behind(tavern, table_id):
        return ()
    offer = Offers(tavern, GM)
    scene = scenes.at(tavern, tables.terms(tavern, table_id).place)
    told = f"{scene.name} is now set otherwise than its table: {scene.described(tavern.coins)}"
    change = offer("Change the table over", ChangeOver(table=table_id), look="main")
    return panel("notice", f"change over {table_id}", told, change or offer.why_not)
