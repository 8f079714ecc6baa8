"""Lines for character sheets. Each stays on show until someone says that it is written down."""

from collections.abc import Container, Sequence

from taverndice.live.actions import Action, Offers, Panels, Slot, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import sheet_lines
from taverndice.tavern.economy.sheet_lines import MOST_AT_ONCE, MarkTold
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import GM, Tavern, tracked

MOST_SHOWN = 24  # to the game master


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return own_lines(tavern, viewer.person) if viewer.person else ()


@tracked
def own_lines(tavern: Tavern, me: int) -> Panels:
    """A panel for each new line. Between visits, with none, the last one is shown as told."""
    offer = Offers(tavern, me)
    away = characters.member(tavern, me).away
    slot: Slot = "sheet" if away else "table"
    found = Panels()
    lines = sheet_lines.new_for(tavern, me)
    for line in lines:
        done = offer(
            "I’ve written it down", MarkTold(lines=[line.id]), look="main" if away else "plain"
        )
        # An older line may have been read out and copied down, with no button pressed.
        latest = away and line is lines[-1]
        title = "For your character sheet" if latest else "From before, if not on your sheet yet"
        found += panel(slot, f"line {line.id}", done, title=title, copy=line.words(tavern.coins))
    if found or not away:
        return found
    last = sheet_lines.latest_for(tavern, me)
    return panel(slot, "told", last and f"Last for your sheet: {last.words(tavern.coins)}.")


def all_written(tavern: Tavern, line_ids: Sequence[int]) -> Action | None:
    """The game master's word for everyone's."""
    if not line_ids:
        return None
    label = "These are written down" if len(line_ids) > 1 else "It is written down"
    return Offers(tavern, GM)(label, MarkTold(lines=line_ids[:MOST_AT_ONCE]))


def not_yet_told(tavern: Tavern, slot: Slot, on_show: Container[int]) -> Panels:
    """For the game master: everyone's new lines, apart from those in a recap beside it."""
    lines = [line for line in sheet_lines.latest_new(tavern, MOST_SHOWN) if line.id not in on_show]
    return panel(
        slot,
        "new lines",
        all_written(tavern, [line.id for line in lines]),
        title="From before, if not on the sheets yet",
        copy="\n".join(line.words(tavern.coins) for line in lines),
    )
