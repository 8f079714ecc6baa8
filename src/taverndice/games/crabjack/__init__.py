"""Crabjack, by 400 Goblins. Crabjack-21 is the same game with other numbers."""

from taverndice.core.game import Game
from taverndice.games.crabjack import claims, narration, play, view
from taverndice.games.crabjack.rules import CrabjackRules

GAME = Game(
    package=__name__,
    presets=(
        "crabjack",
        "crabjack-lose",
        "crabjack-half",
        "crabjack-push",
        "crabjack-21",
        "crabjack-21-lose",
        "crabjack-21-half",
        "crabjack-21-friendly",
    ),
    pitches={
        "crabjack": "against the house, with five dice",
        "crabjack-21": "the same with a d20, and more to think about",
    },
    inventor="400 Goblins",
    source="https://400goblins.blogspot.com/2017/01/crabjack-21-update-to-polyhedral-dice.html",
    rules=CrabjackRules,
    start=play.start,
    view=view.view,
    claims=claims.CLAIMS,
    explain=narration.explain,
    posted=narration.posted,
    narrate=narration.narrate,
    moods=narration.moods,
)
