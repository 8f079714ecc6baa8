"""What earlier versions offered still works, and what they wrote still opens."""

import inspect
import json
import shutil
from pathlib import Path

import click
import pytest
from evening import NAMES, Evening
from starlette.testclient import TestClient
from support import as_released

import taverndice
from taverndice.cli.main import main
from taverndice.hosts.server.addresses import Network
from taverndice.hosts.server.server import Server
from taverndice.live import messages
from taverndice.live.as_json import as_json
from taverndice.live.viewers import Key
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.play.evening.closing_up import CloseUp

FIXTURES = Path(__file__).parent / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
WITH_JSON = [
    "purses",
    "recap --luck --dice",
    "odds crabjack",
    "odds kings-dice-short",
    "advise crabjack",
    "advise kings-dice --held 3,3 --target 4",
    "tune crabjack --edge 5%",
    "bankroll crabjack --bet 1 --games 5 --risk 1% --purse 5",
    "simulate crabjack --games 5 --seed 1",
    "replay game.json",
    "odds crabjack --trick nudge",
    "odds crabjack --crooked 5%",
    "cash-out",
    "downtime Ada crabjack --brings 50 --bet 1 --days 1",
    "close-up --games return",
]


def commands(command, path):
    yield path
    for param in command.params:
        yield from (f"{path} {name}" for name in [*param.opts, *param.secondary_opts])
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def routes(db):
    async def nothing_beside(served):
        pass

    server = Server(db, Network(0), 0, nothing_beside)
    with TestClient(server.app):
        every = [*server.app.routes, *server.served.app.routes]
    for outer in every:
        mounted = [(outer.path + inner.path, inner) for inner in getattr(outer, "routes", ())]
        for path, route in mounted or [(outer.path, outer)]:
            yield from (f"route {method} {path}" for method in getattr(route, "methods", ()))
    for verb, command in messages.COMMANDS.items():
        yield from (f"message {verb} {key}" for key in command.model_fields)


def keys_of(path, value):
    """Lists are looked into, but not what is a game's, an event's or a message's own."""
    for item in value if isinstance(value, list) else [value]:
        for key, inner in item.items() if isinstance(item, dict) else ():
            yield f"{path}.{key}"
            if key not in ("data", "send", "shortcut"):
                yield from keys_of(f"{path}.{key}", inner)


def view_keys(db):
    night = Evening(db, 1)
    for rules, person in (("crabjack", 2), ("kings-dice", None)):
        table = night.send(night.gm, "open", rules=rules, sitters=[person or 3, night.npc])
        night.send(night.gm, "start", table=table, person=person)
    for name in NAMES[:2]:
        yield from keys_of("view", as_json(night.view(Key("seat", name))))


def offered(run, db):
    for name in taverndice.__all__:
        yield f"python {name}"
        if inspect.isfunction(found := getattr(taverndice, name)):
            for parameter in inspect.signature(found).parameters:
                yield f"python {name} {parameter}"
    yield from commands(main, "taverndice")
    yield from routes(db)
    yield from view_keys(db.with_name("views.db"))
    run("play", "crabjack", "--npc", "Grum", "--record", "game.json")
    for line in WITH_JSON:
        for key in json.loads(run(*line.split(), "--json").stdout):
            yield f"json {' '.join(line.split()[:2])}: {key}"


def test_every_name_that_the_manual_has_shown_still_exists(run, db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pinned = set((FIXTURES / "public.txt").read_text().splitlines())
    assert not pinned - set(offered(run, db)), "a break needs its upgrade step in the changelog"


@pytest.mark.parametrize("folder", ["format-1", "format-2", "format-3"])
def test_a_campaign_of_any_format_opens_whole_and_can_be_played_out(run, db, folder):
    shutil.copy(FIXTURES / folder / "campaign.db", db)
    run("check")
    saved = as_released(FIXTURES / folder)
    if folder == "format-2":
        saved["recap --json"]["owes"] = {"Cora": 500}  # her ring in pawn is now a debt
    for command, expected in saved.items():
        found = json.loads(run(*command.split()).stdout)
        assert {key: found[key] for key in expected} == expected
    tavern = open_campaign(db)
    assert all(event.words(tavern.coins) and event.tone for event in tavern.events_after(0))
    tavern.do(CloseUp(games="play"))
    assert json.loads(run("purses", "--json").stdout)["held"] == 0
    run("check")


def test_a_game_of_format_1_resumes(run, db):
    shutil.copy(FORMAT_1 / "campaign.db", db)
    assert "Rat’s Luck" in run("places").stdout
    assert "Side bet: Bram wins" in run("play", answers=["yes", "7", "no"]).stdout
    run("check")


def test_a_record_of_format_1_replays(run):
    assert json.loads(run("replay", FORMAT_1 / "record.json", "--json").stdout)["net"] == [
        100,
        900,
        -1000,
    ]


def test_a_rules_file_of_format_1_means_the_same():
    rules = taverndice.load_rules(FORMAT_1 / "rules.toml")
    assert (rules.name, rules.min_bet, rules.max_bet) == ("Rat’s Luck", 20, 5_000)
    assert str(taverndice.solve(rules).expected_return) == "77/72"
