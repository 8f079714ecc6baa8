"""Events are kept as data, and worded when they are read."""

import json
import shutil
from pathlib import Path

import pytest

from taverndice.core.wording import phrase
from taverndice.tavern.campaign import open_campaign

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("givn", {"name": "Ada", "amount": 5}),
        ("given", {"name": "Ada", "amuont": 5}),
        ("verdict", {"told": phrase("kings-dice.bonnus", who="Ada", count=1)}),
        ("verdict", {"told": phrase("kings-dice.bonus", woh="Ada", count=1)}),
    ],
)
def test_a_misspelt_key_fails_before_the_commit(scene, kind, data):
    before = scene.tavern.last_event
    with pytest.raises(KeyError), scene.tavern.together():
        scene.tavern.tell("given", name="Ada", amount=5)
        scene.tavern.tell(kind, **data)
    assert scene.tavern.last_event == before


def test_a_roll_is_kept_as_data(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(3)
    [roll] = (event for event in scene.tavern.events_after(0) if event.tone == "roll")
    assert roll.words(scene.tavern.coins).startswith("Ada rolls 3 on the d8, for a total of 3.")
    assert "for a total" not in roll.written


def test_stored_events_read_as_they_did(db):
    """One of each kind, as the release that wrote format 2 worded it."""
    shutil.copy(FIXTURES / "format-2" / "campaign.db", db)
    tavern = open_campaign(db)
    now = {str(event.id): event.words(tavern.coins) for event in tavern.events_after(0)}
    then = json.loads((FIXTURES / "format-2-events.json").read_text("utf-8"))
    assert {number: now[number] for number in then} == then
