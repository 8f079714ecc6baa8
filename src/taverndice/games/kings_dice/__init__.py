"""King's Dice, by The DM Doctor."""

from taverndice.core.game import Game
from taverndice.games.kings_dice import claims, narration, play, view
from taverndice.games.kings_dice.rules import KingsDiceRules

GAME = Game(
    package=__name__,
    presets=("kings-dice", "kings-dice-short"),
    pitches={"kings-dice": "for two to twelve: nearest the target takes the pool"},
    inventor="The DM Doctor",
    source="https://thedmdr.blogspot.com/2015/07/kings-dice-gambling-game-for-rpgs.html",
    rules=KingsDiceRules,
    start=play.start,
    view=view.view,
    claims=claims.CLAIMS,
    explain=narration.explain,
    posted=narration.posted,
    narrate=narration.narrate,
    moods=narration.moods,
    short_duel={"kings-dice": "kings-dice-short"},
)
