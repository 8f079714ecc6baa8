"""Lists that the game master picks from. They hold no purses, so play does not change them."""

from collections.abc import Iterable

from taverndice.core.styles import STYLES
from taverndice.core.text import tidy
from taverndice.games.rules_files import PRESETS, preset
from taverndice.live.actions import Input
from taverndice.tavern.people import characters, places, ready_cast
from taverndice.tavern.tavern import Tavern, tracked

MOST = 100  # in a huge campaign, the latest to come in

Choices = tuple[tuple[int | str, str], ...]
STYLE_CHOICES: Choices = tuple(STYLES.items())


@tracked
def gamblers(tavern: Tavern) -> Choices:
    every = (who for who in characters.roster(tavern) if who.kind != "place" and not who.retired)
    return tuple((who.id, who.name) for who in every)[-MOST:]


@tracked
def houses(tavern: Tavern) -> Choices:
    every = (who for who in characters.roster(tavern) if who.kind == "place" and not who.retired)
    return tuple((who.id, who.name) for who in every)[:MOST]


@tracked
def games(tavern: Tavern, kind: str = "") -> Choices:
    """Each place's variants, then the presets: of one game, or of all."""
    own = (
        (key, f"{rules.name}, at {name}", rules)
        for place, name in houses(tavern)
        for key, rules in places.variants(tavern, int(place)).items()
    )
    every = (*own, *((key, preset(key).name, preset(key)) for key in PRESETS))
    return tuple((key, label) for key, label, rules in every if kind in ("", rules.game))


@tracked
def npcs(tavern: Tavern) -> dict[str, str]:
    """The style of every NPC who could be seated: the game master's own, then the ready cast."""
    every = characters.roster(tavern)
    here = {who.name: str(who.style) for who in every if who.kind == "npc" and not who.retired}
    taken = {tidy(who.name) for who in every}
    to_come = {
        who.name: who.style for key, who in ready_cast.regulars().items() if key not in taken
    }
    return dict(sorted((here | to_come).items(), key=lambda npc: ready_cast.has(npc[0])))


def cast_headings(tavern: Tavern) -> Choices:
    """What sets the two casts apart in a list of `npcs`."""
    firsts: dict[str, str] = {}
    for name in npcs(tavern):
        firsts.setdefault("The ready cast" if ready_cast.has(name) else "Your cast", name)
    return tuple((name, heading) for heading, name in firsts.items())


def place(tavern: Tavern) -> Input:
    every = (("", "The game’s own"), *houses(tavern))
    return Input("place", "Place", required=False, kind="choice", choices=every)


def pot_stake(tavern: Tavern) -> Input:
    return Input("stake", "Stake, or a die’s worth", hint=f"{tavern.coins.main.show(1)} a die")


def limits(tavern: Tavern, least: int | None, most: int | None) -> tuple[Input, ...]:
    each = (("min_bet", "Smallest bet", least), ("max_bet", "Largest bet", most))
    return tuple(
        Input(key, label, tavern.coins.show(limit) if limit else "", "no limit", required=False)
        for key, label, limit in each
    )


@tracked
def holders(tavern: Tavern, debtor_id: int) -> tuple[str, ...]:
    """Whoever could hold this person's debt: places, NPCs with the ready cast, then players."""
    places_here = (name for _, name in houses(tavern))
    every = dict.fromkeys([*places_here, *npcs(tavern), *(name for _, name in gamblers(tavern))])
    debtor = characters.member(tavern, debtor_id)
    return tuple(name for name in every if name != debtor.name)


def by_name(names: Iterable[str]) -> Choices:
    return tuple((name, name) for name in names)
