"""The game master's end of the night, and the days between nights."""

from taverndice.core.styles import DEFAULT_STYLE
from taverndice.live import errands
from taverndice.live.actions import Action, Input, Link, Offers, Panels, Slot, panel
from taverndice.live.panels import choices, owing, sheet
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import debts, filing, nights, recaps
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.people import characters, names
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.downtime.downtime_story import ShowStory, story, to_read_out
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.last_games import WAYS
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

_SURE = "Close up for the night? Everyone is cashed out, and every table closes."
_PURPOSES = {"open": "So far", "night": "One night’s games: for the story, not for the sheets"}


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if not viewer.is_gm:
        return ()
    for_sheets = _for_the_sheets(tavern, "menu" if table_id else "opener")
    notices = progress(tavern) + _to_read_out(tavern)
    return for_sheets + notices + close_up(tavern) + _downtime(tavern)


def progress(tavern: Tavern) -> Panels:
    return panel("notice", "progress", *errands.progress(tavern))


@tracked
def close_up(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    if _any_under_way(tavern):
        asked = "How should the games under way end?"
        ways = [offer(words, CloseUp(games=way), confirm=_SURE) for way, words in WAYS.items()]
    else:
        ways = [offer("Close up", CloseUp(), confirm=_SURE)]
        asked = offer.why_not
    first = repaying_first(offer)
    title = "Close up for the night"
    return panel("menu", "close-up", asked, *first, *ways, title=title, urgent=True)


def repaying_first(offer: Offers) -> list[Action | str]:
    """What the players who are still here could repay."""
    debtors = {debt.debtor.id for debt in debts.standing(offer.tavern)}
    here = (who for who in characters.visitors(offer.tavern) if who in debtors)
    repay = [action for who in here for action in owing.before_leaving(offer, who)]
    return [owing.REPAYS_NOTHING, *repay] if repay else []


@tracked
def _any_under_way(tavern: Tavern) -> bool:
    return bool(game_rows.under_way(tavern))


def recap_panel(tavern: Tavern, recap: Recap, query: str = "") -> Panels:
    """`query` is how the web table's links name this recap."""
    lines = reports.text(recap, tavern.coins)
    links = (
        Link("Luck and the dice", f"gm/luck?{query}"),
        Link("CSV", f"gm/recap.csv?{query}"),
    )
    key = f"recap {query}"
    written = sheet.all_written(tavern, recap.new_lines)
    if recap.id and recap.kind == "downtime":
        return _with_story(tavern, recap.id, "book", key, reports.title(recap), written, *links)
    title = _PURPOSES.get(recap.kind, "For the character sheets")
    return panel("book", key, written, *links, title=title, copy="\n".join(lines))


def _with_story(
    tavern: Tavern, recap_id: int, slot: Slot, key: str, title: str, *items: Action | Link | None
) -> Panels:
    told = story(tavern, recap_id)
    words, purse = " ".join(told.sentences), tuple(told.purse)
    recap = recaps.recap(tavern, recap_id)
    lines = [line.words(tavern.coins) for line in recap.lines]
    lines += reports.between_visits(recap, tavern.coins)
    return panel(slot, key, words, *items, title=title, copy="\n".join(lines), series=purse)


@tracked
def _for_the_sheets(tavern: Tavern, slot: Slot) -> Panels:
    """The recap of closing up, and any other lines that have yet to be told."""
    closed = _last_closing(tavern)
    story_id = to_read_out(tavern)
    on_show = recaps.recap(tavern, story_id).new_lines if story_id else []
    if not closed:
        return sheet.not_yet_told(tavern, slot, on_show)
    recap = recaps.recap(tavern, closed)
    (shown,) = recap_panel(tavern, recap, f"recap={closed}")
    others = sheet.not_yet_told(tavern, slot, on_show + recap.new_lines)
    return (shown._replace(slot="opener"), *others)


@tracked
def _last_closing(tavern: Tavern) -> int | None:
    """It is kept before the game master until play begins on a later night."""
    filed = filing.last_of_everyone(tavern)
    if not (filed and filed.night):
        return None
    night = nights.get(tavern, filed.night)
    following = nights.following(tavern, night)
    if not night.over or (following and nights.play_since(tavern, following)):
        return None
    return filed.id


@tracked
def _downtime(tavern: Tavern) -> Panels:
    players = (
        who.name for who in characters.roster(tavern) if who.kind == "player" and not who.retired
    )
    styles = choices.STYLE_CHOICES
    inputs = (
        Input("name", "Who", choices=choices.by_name(players)[-choices.MOST :]),
        Input("rules", "Game", kind="choice", choices=choices.games(tavern)),
        Input("brings", "Coin set aside"),
        Input("bet", "Bet on each game"),
        Input("days", "Days", "7", f"up to {downtime.MAX_DAYS}"),
        choices.place(tavern),
        Input("style", "Plays as", DEFAULT_STYLE, required=False, kind="choice", choices=styles),
    )
    name = names.unused_name(tavern)
    example = downtime.Downtime(name=name, rules="", brings=0, bet=0, days=1)
    settle = Offers(tavern, GM)("Settle it", example, *inputs, look="main")
    return panel("menu", "downtime", settle, title="Downtime: days of gambling in one step")


@tracked
def _to_read_out(tavern: Tavern) -> Panels:
    if not (recap_id := to_read_out(tavern)):
        return ()
    done = Offers(tavern, GM)("Done", ShowStory(), look="main")
    written = sheet.all_written(tavern, recaps.recap(tavern, recap_id).new_lines)
    return _with_story(tavern, recap_id, "notice", "story", "Downtime", written, done)
