"""A place's own handouts: what to print for it, as the campaign has it now."""

from typing import Any

from taverndice.games.crabjack.cheating_report import Cheats
from taverndice.handouts import Den, Gambler, Reckoning
from taverndice.live import dens
from taverndice.tavern.people import characters, places, traits
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.tavern import Tavern


def order(tavern: Tavern, place_id: int) -> dict[str, Any]:
    """The arguments of `pdf.handout`."""
    here = places.place(tavern, place_id)
    scene = scenes.at(tavern, here.id)
    crooked = places.crookedness(tavern, here.id)
    keeper = traits.of(tavern, dens.cheat_at(tavern, here.id).id)
    marks_notice = traits.of(tavern, crooked.mark).notice if crooked.mark else Cheats.notice
    cheats = Cheats(
        kinds=Cheats.kinds if scene.tricks else (),
        crooked=crooked.share or None,
        notice=keeper.notice,
        house=(keeper.sleight, marks_notice),
    )
    notes = dens.crookedness(tavern, here.id) or ["It deals honestly."]
    notes.append("Players may try tricks." if scene.tricks else "Players may not try tricks.")
    notes += [debt.words(tavern.coins) for debt in dens.debts_to(tavern, here.id)]
    bank = _gambler(tavern, scene.banker or here.name) if scene.rules.banked else None
    regulars = tuple(_gambler(tavern, name) for name in scene.regulars)
    return {
        "rules": scene.rules,
        "coins": tavern.coins,
        "tavern": places.sign(here),
        "reckoning": Reckoning(cheats=cheats, den=Den(here.name, bank, regulars, tuple(notes))),
    }


def _gambler(tavern: Tavern, name: str) -> Gambler:
    who = characters.named(tavern, name)
    own = traits.of(tavern, who.id)
    return Gambler(who.name, who.style, who.purse, own.sleight, own.notice, own.habit)
