"""What a place's page and its handouts both say: its edge, its people and its secrets."""

from fractions import Fraction
from typing import NamedTuple

from taverndice.core import tricks
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.text import percent, share
from taverndice.games.registry import game_of
from taverndice.tavern.economy import debts
from taverndice.tavern.people import characters, places, traits
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.tavern import Tavern

BETS = 100  # over which the takings are told


class Edge(NamedTuple):
    """The part of each bet that the house keeps from a perfect player."""

    honest: Fraction
    crooked: Fraction | None


def edge(rules: Rules, crooked: Fraction) -> Edge:
    """It needs a solver, so it takes no tavern."""
    game = game_of(rules)
    honest = 1 - game.strategy.solve(rules).expected_return
    cheating = game.extra("cheating") if crooked else None
    return Edge(honest, 1 - cheating.crooked_return(rules, crooked) if cheating else None)


def takings(kept: Fraction, rules: Rules, coins: Coins) -> str:
    bet = rules.usual_stake(coins)
    total = coins.show(round(abs(kept) * bet * BETS))
    verb = "keeps" if kept >= 0 else "loses"
    return f"{verb} {share(abs(kept))}, or {total} in {BETS} bets of {coins.show(bet)}"


def people(tavern: Tavern, place_id: int) -> list[characters.Person]:
    """The place itself, its banker and its regulars."""
    scene = scenes.at(tavern, place_id)
    names = filter(None, (scene.name, scene.banker, *scene.regulars))
    return [characters.named(tavern, name) for name in names]


def debts_to(tavern: Tavern, place_id: int) -> tuple[debts.Debt, ...]:
    """What is owed to it, or to any of its people."""
    return tuple(debt for who in people(tavern, place_id) for debt in debts.owed_to(tavern, who.id))


def cheat_at(tavern: Tavern, place_id: int) -> characters.Member:
    """Whose hands are on the dice at its own table."""
    scene = scenes.at(tavern, place_id)
    return characters.named(tavern, scene.banker or scene.name).member


def crookedness(tavern: Tavern, place_id: int) -> list[str]:
    """For the game master alone."""
    crooked = places.crookedness(tavern, place_id)
    if not crooked.share:
        return []
    cheat = cheat_at(tavern, place_id)
    sleight = traits.of(tavern, cheat.id).sleight
    if crooked.mark:
        who = characters.member(tavern, crooked.mark).name
        notice = traits.of(tavern, crooked.mark).notice
    else:
        who = "A player"
        notice = tricks.USUAL_NOTICE
    seen = percent(tricks.chance_seen("switch", sleight, notice), 0)
    return [
        f"{cheat.name} {crooked.words(tavern)}, and shows the worse of the two.",
        f"{who}, with notice {notice}, sees {seen} of the switches. Real dice are left alone.",
    ]
