import sqlite3
from contextlib import closing

import pytest

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.people.players import AddPlayer
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.store import database, upgrades
from taverndice.tavern.store.faults import StoreError


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def campaign(run, db, files_of):
    @files_of
    def played():
        run("play", "crabjack", "--npc", "Grum", "--seed", 1)
        assert "accounted for" in run("check").stdout

    return db


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my notes, " * 20), "not a Tavern Dice campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Tavern Dice campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Tavern Dice"),
        (lambda path: path.write_bytes(path.read_bytes()[:6_000]), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(run, campaign, spoil, cause):
    spoil(campaign)
    before = campaign.read_bytes()
    assert cause in run("purses", "give", "Grum", "5", status=2).stderr
    assert campaign.read_bytes() == before


def test_a_folder_that_is_not_there(run, tmp_path):
    assert "cannot be opened" in run("purses", "--db", tmp_path / "no" / "a.db", status=2).stderr


def test_a_locked_file(scene, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    other = open_campaign(scene.tavern.db.path)
    with scene.tavern.together(), pytest.raises(StoreError, match="locked by another program"):
        other.do(Give(person=scene.ada, amount=1))
    assert scene.purse(scene.ada) == 10_000


def test_a_read_only_file(scene):
    scene.tavern.db.rows("PRAGMA query_only = ON")  # file modes do not bind root
    with pytest.raises(StoreError, match="read-only"):
        scene.do(Give(person=scene.ada, amount=1))


def test_a_full_disk_leaves_nothing_half_done(scene):
    scene.tavern.db.rows("PRAGMA max_page_count = 1")  # no more than it has
    added = 0
    with pytest.raises(StoreError, match="disk is full"):
        while True:
            scene.do(AddPlayer(name=f"{'long name ' * 7}{added}", brings=5))
            added += 1
    assert scene.tavern.db.value("SELECT count(*) FROM accounts WHERE balance = 5") == added


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE id = 2", "Grum holds"),
        ("UPDATE results SET amount = 7", "results in the recap"),
        ("UPDATE games SET stake = 2000", "coin that it took and paid"),
        ('UPDATE moves SET written = \'{"seat": 0, "roll": [99]}\' WHERE number = 2', "not replay"),
        ("DELETE FROM moves WHERE id = (SELECT max(id) FROM moves)", "ending disagree"),
        ("DELETE FROM events", "gone"),
        ("UPDATE seats SET open = 1", "miscounted"),
        ("INSERT INTO debts (debtor, holder, lent, status) VALUES (2, 1, 5, 'owed')", "Debt 1"),
        ("DELETE FROM moves", "ending disagree"),
        ("DELETE FROM seats WHERE seat = 1", "not replay"),
        ("DELETE FROM results", "results in the recap"),
        ("UPDATE games SET ended = NULL; UPDATE tables SET open = 0", "at a closed table"),
        ("UPDATE entries SET amount = 9223372036854775807", "Grum holds"),
        ("UPDATE entries SET amount = 'ten'", "not a number"),
    ],
)
def test_check_finds_tampering(run, campaign, tampering, finding):
    sql(campaign, tampering)
    assert finding in " ".join(run("check", status=1).stdout.split())


def test_check_blames_only_the_game_at_fault(run, campaign):
    for seed in (2, 3):
        run("play", "kings-dice-short", "--npc", "Grum", "--npc", "Maud", "--seed", seed)
    sql(campaign, "DELETE FROM moves WHERE game = 2; DELETE FROM results WHERE game = 2")
    found, reached = run("check", status=1).stdout, []
    assert [f"Game {game}:" in found for game in (1, 2, 3)] == [False, True, False]
    audit.faults(open_campaign(campaign), reached.append)
    assert reached == [1, 2, 3]


def test_check_finds_a_damaged_page(run, campaign):
    data = bytearray(campaign.read_bytes())
    data[-8_192:-4_096] = bytes(4_096)
    campaign.write_bytes(data)
    assert "damaged" in run("check", status=1).stdout


def test_a_backup_is_a_whole_campaign_and_replaces_nothing(run, campaign, tmp_path):
    copy = tmp_path / "copy.db"
    run("backup", copy)
    assert run("purses", "--json", "--db", copy).stdout == run("purses", "--json").stdout
    for taken in (copy, campaign):
        assert "exists" in run("backup", taken, status=2).stderr


@pytest.mark.parametrize(
    "script", ["ALTER TABLE people ADD title TEXT;\n", "DROP TABLE bets;\nnonsense"]
)
def test_a_migration_backs_up_first_and_happens_whole_or_not_at_all(campaign, monkeypatch, script):
    now = upgrades.latest()
    later = campaign.with_name(f"{now + 1:03}_later.sql")
    later.write_text(script)
    with monkeypatch.context() as patch:
        patch.setattr(upgrades, "MIGRATIONS", [*upgrades.MIGRATIONS, later])
        if "nonsense" in script:
            with pytest.raises(StoreError):
                database.Store(campaign)
        else:
            assert database.Store(campaign).value("SELECT count(title) FROM people") == 0
    assert audit.faults(open_campaign(campaign.with_name(f"tavern.db.format-{now}.bak"))) == []
    if "nonsense" in script:
        assert audit.faults(open_campaign(campaign)) == []


@pytest.mark.parametrize("column", ["moves SET written", "games SET rules", "tables SET rules"])
def test_garbled_text_is_the_files_fault(run, campaign, column):
    sql(campaign, f"UPDATE {column} = '{{'")
    assert "is damaged" in run("games", status=2).stderr
    run("check", status=1)


def test_an_empty_file_is_no_campaign_to_check(run, db):
    db.touch()
    assert "no campaign" in run("check", status=2).stderr


@pytest.mark.parametrize(
    "command", ["games export 1 -o", "handout crabjack -o", "play crabjack --npc A --record"]
)
def test_no_output_replaces_a_campaign_or_a_rules_file(run, campaign, command):
    (rules := campaign.with_name("own.toml")).write_text('game = "crabjack"')
    for precious in (campaign, rules):
        before = precious.read_bytes()
        run(*command.split(), precious, status=2)
        assert precious.read_bytes() == before


def test_a_storage_fault_in_an_optional_step_undoes_the_whole_command(scene):
    scene.do(OpenTable(rules="crabjack", sitters=[scene.ada]))
    table = scene.do(OpenTable(rules="crabjack"))
    # SQLite ends the transaction by itself here, as it may on a full disk.
    scene.tavern.db.rows("""CREATE TEMP TRIGGER fault BEFORE DELETE ON sitters
        BEGIN SELECT RAISE(ROLLBACK, 'fault'); END""")
    start = Start(table=table, person=scene.ada)
    with pytest.raises(StoreError):
        scene.do(start, scene.ada, "sent again")
    scene.tavern.db.rows("DROP TRIGGER fault")
    scene.do(start, scene.ada, "sent again")
    assert scene.purse(scene.ada) == 9_000
