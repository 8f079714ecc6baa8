"""The server's NPCs, when all goes well and when it does not."""

import sqlite3
import time
from contextlib import closing


def test_a_step_that_fails_is_logged_once_shown_and_tried_again_on_asking(server, db):
    gm = server.gm().watch("tables")
    gm.do("open", rules="crabjack")
    gm.do("seat", table=1, name="Old Maud")
    with closing(sqlite3.connect(db)) as file:
        file.execute("CREATE TRIGGER x BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, ''); END")
        gm.do("start", table=1, person=2)
        gm.until("The NPCs have stopped")
        gm.do(**gm.offered("drive")[0])
        time.sleep(0.6)  # long enough for a loop to show itself
        assert server.log.read_text().count("Table 1 has stopped") == 1
        file.execute("DROP TRIGGER x")
    gm.do(**gm.offered("drive")[0])
    gm.until("Paid")
    assert "stopped" not in gm.text


def test_a_seat_handed_to_an_npc_plays_the_next_game_too(server):
    ada, bram = (server.player(name).watch("play") for name in ("Ada", "Bram"))
    gm = server.gm().watch("tables")
    gm.do("open", rules="kings-dice", sitters=[2, 3])
    bram.do("hand-over", table=1, person=3, style="steady")
    ada.do("agree", table=1, person=2, stake="10")
    ada.do("start", table=1)
    ada.until("Ada and Bram put up")
    gm.do("close", table=1)
    gm.do("open", rules="crabjack", sitters=[2, 3])
    bram.do("hand-over", table=2, person=3, style="steady")
    ada.do("start", table=2, person=2)
    bram.until("Paid: Bram")
