"""One place's page: all that a game master settles before the party walks in."""

from urllib.parse import urlencode

from taverndice.core.numbers import show_percent
from taverndice.games.rules_files import PRESETS, preset
from taverndice.live import dens, sums
from taverndice.live.actions import Input, Link, Offers, Panels, panel, row
from taverndice.live.panels import changing_over, choices, owing
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.places import DropVariant
from taverndice.tavern.play.evening import scene_changes, scenes
from taverndice.tavern.play.evening.scene_changes import SetScene
from taverndice.tavern.play.evening.scenes import OpenScene, Scene
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.rows import scene_rows
from taverndice.tavern.tavern import GM, Tavern


def panels(tavern: Tavern, here: Person) -> Panels:
    scene = scenes.at(tavern, here.id)
    return (
        *_heading(tavern, here, scene),
        *_settings(tavern, here, scene),
        *_worth(tavern, here, scene),
        *owing.to_manage(tavern, dens.debts_to(tavern, here.id), "book"),
        *_variants(tavern, here),
    )


def _workshop(here: Person, key: str) -> str:
    return f"workshop?{urlencode({'place': here.id, 'variant': key})}"


def _heading(tavern: Tavern, here: Person, scene: Scene) -> Panels:
    offer = Offers(tavern, GM)
    open_here = scene_changes.tables_at(tavern, here.id)
    rows = [
        row(
            f"Table {table.id} is open",
            text=f"{table.rules.name}, {table.rules.limits(tavern.coins)}",
            link=f"gm?table={table.id}",
        )
        for table in open_here
    ]
    label, look = ("Open another table", "plain") if open_here else ("Open its table", "main")
    heading = panel(
        "book",
        f"place {here.id}",
        scene.described(tavern.coins),
        *rows,
        offer(label, OpenScene(name=here.name), look=look) or offer.why_not,
        Link("Print this den", f"gm/places/{here.id}.pdf"),
        Link("Print on US Letter", f"gm/places/{here.id}.pdf?paper=letter"),
        Link("Its game in the workshop", _workshop(here, scene.key)),
        title=here.name,
    )
    waiting = (notice for table in open_here for notice in changing_over.notice(tavern, table.id))
    return (*waiting, *heading)


def _settings(tavern: Tavern, here: Person, scene: Scene) -> Panels:
    every = places.variants(tavern, here.id)
    every |= {key: preset(key) for key in PRESETS if key not in every}
    games = tuple((key, rules.name) for key, rules in every.items())
    npcs = choices.by_name(choices.npcs(tavern))
    cast = Input("", "", required=False, headings=choices.cast_headings(tavern))
    # A game with no house has no banker, but the place remembers who it was.
    kept = scene_rows.get(tavern, here.id)
    banker = characters.member(tavern, kept.banker).name if kept.banker else ""
    regulars = "\n".join(characters.member(tavern, who).name for who in kept.regulars)
    crooked = places.crookedness(tavern, here.id)
    roster = characters.roster(tavern)
    players = (who for who in roster if who.kind == "player")
    marks = [(who.id, who.name) for who in players if who.id == crooked.mark or not who.retired]
    looks = tuple(scenes.LOOKS.items())
    tricks = "true" if scene.tricks else ""
    inputs = (
        Input("rules", "Game", scene.key, kind="choice", choices=games),
        *choices.limits(tavern, here.min_bet, here.max_bet),
        cast._replace(
            name="banker",
            label="Who banks, if there is a house",
            value=banker,
            kind="choice",
            choices=(("", here.name), *npcs),
        ),
        Input("look", "Look", scene.look, required=False, kind="choice", choices=looks),
        cast._replace(
            name="regulars", label="Regulars", value=regulars, kind="several", choices=npcs
        ),
        Input("share", "Crooked: rolls that it switches", show_percent(crooked.share), "0%"),
        Input(
            "mark",
            "Against",
            str(crooked.mark or places.EVERYONE),
            kind="choice",
            choices=((places.EVERYONE, "Every player"), *marks),
        ),
        Input("tricks", "Players may try tricks", tricks, required=False, kind="switch"),
    )
    offer = Offers(tavern, GM)
    save = offer("Save", SetScene(place=here.id, rules=scene.key), *inputs, look="main")
    add = Link("Add an NPC of your own", "gm/people")
    told = "Changes reach its open table. No player is told that it is crooked."
    return panel("book", f"scene {here.id}", told, save, add, title="How it is set")


def _worth(tavern: Tavern, here: Person, scene: Scene) -> Panels:
    people = dens.people(tavern, here.id)
    bank = (scene.banker or here.name) if scene.rules.banked else ""
    rows = [
        row(
            who.name,
            text="banks" if who.name == bank else "",
            figure=tavern.coins.show(who.purse),
            link=f"gm/people?person={who.id}",
        )
        for who in people
    ]
    told = [*_takings(tavern, here, scene), *dens.crookedness(tavern, here.id)]
    return panel("book", f"worth {here.id}", *told, *rows, title="What it is worth")


def _takings(tavern: Tavern, here: Person, scene: Scene) -> list[str]:
    rules = scene.rules
    crooked = places.crookedness(tavern, here.id)
    if not rules.banked:
        told = f"The house takes nothing from {rules.name}."
        if crooked.share:
            told += " What it cheats one player of goes to the others at the table."
        return [told]
    if not rules.stakes:
        return []
    edge = sums.known(tavern, dens.edge, rules, crooked.share)
    if not edge:
        return ["Working out its edge…"]
    honest = dens.takings(edge.honest, rules, tavern.coins)
    lines = [f"Dealing honestly to a perfect player, the house {honest}."]
    if edge.crooked is not None:
        lines.append(f"As crooked as it is, it {dens.takings(edge.crooked, rules, tavern.coins)}.")
    return lines


def _variants(tavern: Tavern, here: Person) -> Panels:
    offer = Offers(tavern, GM)
    sure = "Drop this variant?"
    rows = [
        row(
            rules.name,
            offer("Open a table", OpenTable(rules=key, place=here.id), look="quiet"),
            offer("Drop", DropVariant(place=here.id, name=rules.name), look="quiet", confirm=sure),
            link=_workshop(here, key),
        )
        for key, rules in places.variants(tavern, here.id).items()
    ]
    return panel("book", f"variants {here.id}", *rows, title="Its own games")
