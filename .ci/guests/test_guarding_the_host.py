"""What a stand-in guest can and cannot get from a real game master's tab."""

import json
import socket

import pytest
from sealed_site import BROKER_PORT, HERE

OPEN = {"kind": "open", "address": "live/play", "cookie": ""}
GET = {"kind": "request", "method": "GET", "address": "", "cookie": "", "type": ""}


@pytest.fixture
def caller(host, stand_in):
    assert stand_in.do("knock", host.name)["kind"] == "welcome"
    return stand_in


def test_nobody_is_contacted_until_the_door_is_opened(host, broker):
    name = host.name
    host.shut_door()
    broker.stop()
    with socket.create_server((HERE, BROKER_PORT)) as in_its_place:
        host.reload()
        host.find("main[data-live]")
        assert f"Letting them in contacts {HERE}." in host.find("body").get_property("textContent")
        host.picture("door-shut")
        in_its_place.setblocking(False)
        with pytest.raises(BlockingIOError):
            in_its_place.accept()

        host.send("let-in")
        in_its_place.settimeout(60)
        with in_its_place.accept()[0] as call:
            told = call.recv(4096).decode()
    assert "id=taverndice-" in told
    assert name not in told
    host.wait(lambda: host.link, "its link")


def test_the_brokers_name_for_a_tavern_is_not_enough(host, stand_in):
    assert stand_in.do("knock", host.name, {"pass": "0" * 32}) is None


def test_a_guest_has_nothing_of_the_game_masters(host, caller):
    for address in ("gm/campaigns", "gm/campaigns/download", "gm/recap.json", "gm/luck"):
        assert caller.request(address)["status"] == 403
    assert caller.request("gm/campaigns/new", "POST", "name=Mine")["status"] == 403
    assert caller.request("gm/unlock", "POST", "key=")["status"] == 403
    assert caller.request("../../tavern/gm")["status"] == 404
    assert 'id="unlock"' in caller.request("gm", caller="game master", base="/tavern/")["body"]

    caller.do("send", OPEN | {"id": "gm", "address": "live/gm"})
    assert list(json.loads(caller.hears(id="gm", kind="text")["text"])) == ["go"]

    caller.do("send", OPEN | {"id": "watch", "address": f"live/watch?code={host.code}"})
    for verb in ("let-in", "shut-door", "new-address", "close-up"):
        text = json.dumps({"do": verb, "id": verb})
        caller.do("send", {"id": "watch", "kind": "text", "text": text})

    def replies():
        frames = [json.loads(one["text"]) for one in caller.read("heard") if "text" in one]
        return [reply for frame in frames for reply in frame.get("replies", [])]

    caller.wait(lambda: len(replies()) == 4, "four replies")
    assert all("error" in reply for reply in replies())


@pytest.mark.parametrize(
    "mischief",
    [
        ("sendRaw", "not bytes"),
        ("sendRaw", [2, *b"not JSON\n"]),
        ("sendRaw", [1] * 20_000),
        ("send", {"kind": "start"}),
        ("send", GET | {"method": "DELETE"}),
        ("send", GET | {"cookie": "a\r\nb"}),
        ("send", GET | {"method": "POST", "body": "x" * 450_000}),
        ("send", {"kind": "text", "text": "é" * 5000}),
        ("send", OPEN | {"address": "live/watch?code=CODE"}, 40),
        ("send", {"kind": "close"}, 1000),
    ],
    ids=lambda mischief: str(mischief)[:60],
)
def test_a_guest_that_breaks_a_limit_is_cut_off(host, caller, mischief):
    caller.do(*json.loads(json.dumps(mischief).replace("CODE", host.code)))
    caller.is_cut_off()
    caller.do("knock", host.name)
    assert caller.request("")["status"] == 200


def test_a_new_line_does_not_earn_more_guesses_at_the_code(host, caller):
    def guess():
        caller.do("knock", host.name)
        return caller.request("?code=AAAA")["status"]

    assert guess() == 400
    caller.do("send", GET | {"address": "?code=AAAA"}, 25)
    caller.hears(status=429)
    assert 429 in (guess(), guess(), guess())  # one is earned back every six seconds
    host.reload()  # which forgets them
    host.wait(lambda: host.link, "its door open again")
