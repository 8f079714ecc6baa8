"""Each guard, refusing."""

import json
import socket
from itertools import takewhile

import pytest
from serving import Visitor
from websockets.exceptions import ConnectionClosed, InvalidStatus

from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import characters
from taverndice.tavern.people.emblems import OF_A_PLACE
from taverndice.web import limits


@pytest.fixture
def night(server):
    """Ada is about to pick a die, and Bram is looking on."""
    ada, bram = (server.player(name).watch("play") for name in ("Ada", "Bram"))
    gm = server.gm().watch("tables")
    gm.do("open", rules="crabjack")
    ada.do("start", table=1, person=2)
    return gm, ada, bram


def purse(run, name):
    return json.loads(run("purses", "--json").stdout)["purses"][name]


def test_coming_from_loopback_makes_nobody_the_game_master(server):
    stranger = server.player("Ada")
    assert server.code not in stranger.get("/gm").text
    assert stranger.post("/gm/unlock", key="guess").status_code == 403
    for path in ("/gm/recap.csv", "/gm/luck", "/gm/games/1.json"):
        assert stranger.get(path).status_code == 403
    assert stranger.watch("tables").gone == "/gm"
    assert Visitor(server).watch("play").gone == "/?out=1"


def test_a_player_acts_only_for_their_own_character(night):
    _, ada, bram = night
    pick = {"game": 1, "step": 0, "seat": 0, "option": "d8"}
    assert "not yours" in bram.ask("pick", **pick)
    assert "nothing to choose" in bram.ask("hint", game=1)
    ada.do("pick", **pick)
    assert "moved on" in ada.ask("pick", **pick)
    assert "game master's say" in ada.ask("throw", game=1, step=1, seat=0, shown="7")
    assert "Unknown key" in ada.ask("throw", game=1, step=1, seat=0, roll=[7])


def test_hints_can_be_turned_off(night):
    gm, ada, _ = night
    gm.do("hints", allowed=False)
    assert "turned hints off" in ada.ask("hint", game=1)
    assert not ada.offered("hint")


def test_the_big_screen_only_watches(server, night):
    screen = Visitor(server).watch(f"screen?code={server.code}")
    assert "only watch" in screen.ask("abandon", game=1)
    assert "data-send" not in screen.text
    night[0].do("new-code")
    while not screen.gone:
        screen.hear()


def test_a_resent_message_counts_once(night, run):
    message = json.dumps({"id": "again", "do": "give", "person": 3, "amount": "5"})
    assert [night[0].send(message) for _ in range(2)] == [{"id": "again"}] * 2
    assert purse(run, "Bram") == 10_500


def test_rules_are_never_read_from_a_path(night, tmp_path):
    (tmp_path / "own.toml").write_text('game = "crabjack"')
    assert "is not a game" in night[0].ask("open", rules=str(tmp_path / "own.toml"))


def test_other_sites_and_other_names_are_turned_away(server):
    gm = server.gm()
    with pytest.raises(InvalidStatus, match="403"):
        gm.connect("tables", origin="http://other.test")
    assert gm.http.post("/forget", headers={"origin": "http://other.test"}).status_code == 403
    assert gm.http.post("/forget").status_code == 403
    assert gm.get("/gm", headers={"host": "other.test"}).status_code == 403
    gm.watch("tables").do("public-url", url="other.test")
    assert gm.get("/gm", headers={"host": "other.test"}).status_code == 200


def test_every_answer_carries_a_strict_policy_and_no_token_is_kept_or_logged(server, db):
    ada = server.player("Ada")
    for path in ("/play", "/nothing", "/static/live.js"):
        policy = ada.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    cookie = Visitor(server).get(f"/?code={server.code}").headers["set-cookie"].lower()
    assert "httponly" in cookie and "secure" not in cookie
    (token,) = ada.http.cookies.values()
    stored = b"".join(path.read_bytes() for path in db.parent.glob("tavern.db*"))
    assert token.encode() not in stored
    assert server.log.read_text() == ""


def test_wrong_room_codes_run_out(server):
    visitor, code = Visitor(server), server.code
    statuses = [visitor.get("/?code=AAAA").status_code for _ in range(12)]
    assert (statuses[0], statuses[-1]) == (400, 429)
    assert visitor.get(f"/?code={code}").status_code == 429
    assert visitor.post("/join", code=code, name="Ada", brings="1").status_code == 429


def test_a_mistyped_join_keeps_what_was_typed(server):
    visitor, code = Visitor(server), server.code
    visitor.get(f"/?code={code}")
    page = visitor.post("/join", code=code, name="<i>Ada", brings="1.500").text
    assert "could mean" in page and 'value="&lt;i&gt;Ada"' in page


def test_large_messages_and_bodies_are_refused(server, night):
    with pytest.raises(ConnectionClosed, match="1009"):
        night[1].send("x" * (limits.MAX_MESSAGE + 1))
    assert "error" in night[2].send("[" * limits.MAX_MESSAGE)
    assert Visitor(server).post("/join", name="x" * limits.MAX_BODY).status_code == 413


def test_a_flood_is_refused_and_others_play_on(night):
    _, ada, bram = night
    assert any("too fast" in bram.ask("nonsense") for _ in range(2_000))
    ada.do("pick", game=1, step=0, seat=0, option="d8")


def test_one_phone_has_only_so_many_connections(server):
    ada = server.player("Ada")
    pages = [ada.watch("play") for _ in range(limits.MAX_CONNECTIONS_EACH + 1)]
    assert [bool(page.parts) for page in pages[-2:]] == [True, False]
    assert "Too many pages" in pages[-1].replies[0]["error"]


@pytest.mark.long
def test_a_stalled_phone_holds_up_nobody(server, night, db):
    gm, ada, _ = night
    crowd = open_campaign(db)
    with crowd.together():  # so that each page is large, and soon fills every buffer on the way
        for number in range(1_000):
            characters.add(crowd, "player", f"{number} {'<' * 70}", 0, OF_A_PLACE)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    narrow.connect(("127.0.0.1", server.port))
    stalled = server.gm().connect("people", sock=narrow, max_queue=1)
    for number in range(35):
        gm.do("rename", person=2, name=f"Ada {number}")
    ada.until("Ada 34")
    pages = list(takewhile(lambda page: "Ada 34" not in page, stalled))
    assert len(pages) < 30  # it did stall, and then skipped to the present


def test_what_is_no_message_is_refused_and_the_line_stays_open(night):
    for text in ("", "null", "{}", '{"id": 1, "do": 2}', '{"id": "a", "do": "hint"}', b"bytes"):
        assert night[0].send(text)["error"]
