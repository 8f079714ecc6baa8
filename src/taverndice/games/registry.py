"""Every game there is."""

from taverndice.core.game import Game, Rules
from taverndice.games import crabjack, kings_dice

GAMES: dict[str, Game] = {
    "crabjack": crabjack.GAME,
    "kings-dice": kings_dice.GAME,
}


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]
