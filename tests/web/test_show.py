"""How the phones and the big screen look, move and sound."""

import json

from browsing import press, settled, unfold
from playwright.sync_api import expect
from serving import assert_accessible

NAMES = [f"{name} of the Long Road" for name in "ABCDEFGHIJKL"]

# Notes each state of the page as it comes, and counts sounds and buzzes.
RECORD = """() => {
    Object.assign(window, {states: [], sounds: 0, buzzes: 0});
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (when) { sounds++; start.call(this, when) };
    navigator.vibrate = () => buzzes++;
    const any = (selector) => Boolean(document.querySelector(selector));
    new MutationObserver(() => {
        const marks = ["[data-rolling]", ".verdict", ".log .is-verdict", ".felt"];
        const state = marks.filter(any).join(" ");
        if (state && state !== states[states.length - 1]) states.push(state);
    }).observe(document.body, {subtree: true, attributes: true, childList: true});
}"""


def seat(hand, names):
    for name in names:
        hand.do("add-player", name=name, brings="100")


def declare(hand, target, *counts):
    """The last seat holds the King's Die."""
    hand.do("start", table=1, first=len(counts) + 1)
    hand.do("throw", game=1, step=0, seat=len(counts) - 1, shown=str(target))
    for at, count in enumerate(counts):
        hand.do("pick", game=1, step=at + 1, seat=at, option=count)


def assert_readable(screen, selector, count):
    """From a sofa: on the screen, and in type of at least a fiftieth of its height."""
    expect(screen.locator(selector)).to_have_count(count)
    measure = """all => all.map(it => {
        const {bottom, right} = it.getBoundingClientRect();
        const box = it.closest("#stage, #bets").getBoundingClientRect();
        const inside = bottom <= Math.min(box.bottom + 1, innerHeight) && right <= box.right + 1;
        return inside && parseFloat(getComputedStyle(it).fontSize) / innerHeight;
    })"""
    assert min(screen.locator(selector).evaluate_all(measure)) >= 1 / 50


def test_hands_are_shaken_revealed_ranked_and_swept_in_that_order(server, hand, join, new_page):
    ada, screen = join("Ada"), new_page(1280, 720, "no-preference")
    screen.goto(f"{server.url}/screen?code={server.code}")
    settled(screen)
    seat(hand, ["Bram", "Cora"])
    for page in (ada, screen):
        page.evaluate(RECORD)
    hand.do("open", rules="kings-dice", sitters=[2, 3, 4])
    declare(hand, 9, 2, 2, 2)
    hand.do("throw", game=1, step=4, seat=1, shown="4+5")
    hand.do("throw", game=1, step=4, seat=2, shown="12")
    expect(screen.locator(".cup")).to_have_count(2)
    expect(ada).to_have_title("Your turn! · Tavern Dice")
    expect(screen.locator(".felt")).to_have_count(0)
    assert screen.evaluate("states = [], sounds") == 0
    screen.mouse.click(300, 20)

    hand.do("throw", game=1, step=4, seat=0, shown="1+1")
    screen.wait_for_function("() => states.includes('.verdict .log .is-verdict .felt')")
    expect(screen.locator(".verdict")).to_contain_text("Dead on, Bram!")
    expect(screen.locator(".rank")).to_have_text(["Place 3", "Place 1", "Place 2"])
    expect(screen.locator(".hand .real")).to_have_count(3)
    assert screen.evaluate("states")[:2] == ["[data-rolling] .felt", ".verdict .felt"]
    assert screen.evaluate("sounds") > 0 == ada.evaluate("sounds")

    expect(ada).to_have_title("Tavern Dice")
    verdict = ada.locator(".verdict").bounding_box()
    assert verdict["y"] + verdict["height"] < ada.locator("footer").bounding_box()["y"]
    hand.do("call-time", game=1)
    for page in (ada, screen):
        expect(page.locator(".finale")).to_contain_text("Bram wins!")
        expect(page.locator(".finale li")).to_have_text(
            ["Bram +3 gp", "Ada −1 gp 5 sp", "Cora −1 gp 5 sp"]
        )
    assert_accessible(ada)


def test_twelve_at_kings_dice_read_from_a_sofa(hand, screen):
    seat(hand, NAMES)
    hand.do("open", rules="kings-dice", sitters=list(range(2, 14)))
    declare(hand, 20, *[6] * 12)
    for at in range(12):
        hand.do("throw", game=1, step=13, seat=at, shown=str(21 + at))
    expect(screen.locator(".verdict")).to_contain_text("nearest, 1 off")
    assert_readable(screen, ".hand", 12)
    hand.do("call-time", game=1)
    assert_readable(screen, ".finale li", 12)


def test_seven_at_crabjack_and_five_side_bets_read_from_a_sofa(hand, join, screen):
    ada = join("Ada")
    seat(hand, NAMES[:7])
    hand.do("open", rules="crabjack", pauses=True)
    for person in range(3, 10):
        hand.do("start", table=1, person=person)
    hand.do("pick", game=1, step=0, seat=0, option="d8")
    for person in range(4, 9):
        hand.do("offer", person=person, game=1, step=1, seat=0, kind="odd", stake="1 gp")
    assert_readable(screen, "#bets li", 5)
    assert_readable(screen, ".board", 7)
    assert_accessible(screen)
    newest = ada.locator(".offer", has_text=NAMES[5]).get_by_role("button", name="Take it")
    expect(newest).to_be_in_viewport(ratio=1)


def test_a_night_on_the_big_screen_begins_with_a_picture_and_ends_on_its_story(hand, screen):
    seat(hand, NAMES[:6])
    hand.do("open", rules="kings-dice", sitters=list(range(2, 8)))
    expect(screen.locator(".picture")).to_contain_text("10 gp buys 20 dice")
    hand.do("close", table=1)
    hand.do("open", rules="crabjack", house="Silas Quill")
    expect(screen.locator(".picture figcaption b")).to_have_text(["+5 gp", "+140 gp", "−10 gp"])
    assert_readable(screen, ".guests li", 6)
    assert_accessible(screen)

    hand.do("start", table=2, person=2)
    hand.do("speak", table=2, person=8, line="Do sit. " * 25)
    expect(screen.locator("#head .of-banker")).to_contain_text("Do sit.")
    hand.do("close-up", games="play")
    expect(screen.locator(".story")).to_contain_text("1 game tonight")
    assert_accessible(screen)


def test_a_shout_reaches_the_screen_at_a_limited_rate_and_is_not_kept(server, hand, screen, db):
    ada = server.player("Ada").watch("play")
    hand.do("open", rules="crabjack")
    expect(screen.locator("#head")).to_contain_text("Crabjack")
    written = db.with_name(f"{db.name}-wal").read_bytes()
    shout = {"id": "a", "do": "react", "table": 1}
    replies = [ada.send(json.dumps(shout | {"reaction": one})) for one in ("jeer", "cheer")]
    assert replies == [{"id": "a"}, {"id": "a", "answer": "Catch your breath, then shout again."}]
    expect(screen.locator(".shout")).to_have_text("Boo!Ada")
    assert db.with_name(f"{db.name}-wal").read_bytes() == written
    assert ada.ask("react", table=1, reaction="<b>anything</b>")


def test_the_screen_follows_the_action_until_it_is_pinned(hand, screen):
    seat(hand, ["Ada", "Bram"])
    for _ in range(2):
        hand.do("open", rules="crabjack")
    expect(screen.locator("#head")).to_contain_text("Table 2")
    hand.do("start", table=1, person=2)
    expect(screen.locator("#head")).to_contain_text("Table 1")
    screen.get_by_role("button", name="Pin this table").click()
    expect(screen.locator("#head")).to_contain_text("Table 1, pinned")
    hand.do("start", table=2, person=3)
    hand.do("pick", game=1, step=0, seat=0, option="d8")
    expect(screen.locator(".board", has_text="Ada").locator(".ready")).to_be_visible()
    screen.get_by_role("button", name="Pin this table").click()
    expect(screen.locator("#head")).to_contain_text("Table 2")


def test_a_tap_meant_for_one_button_never_lands_on_the_next(server, hand, join):
    ada = join("Ada")
    hand.do("open", rules="crabjack")
    press(ada, "Bet 10 gp")
    box = ada.get_by_role("button", name="d8").bounding_box()
    # What a finger on its way to the d8 would hit, just after the game has moved on without it.
    ada.evaluate(
        """([x, y]) => document.querySelector("main").addEventListener("drawn", () =>
            queueMicrotask(() => {
                window.hit = document.elementFromPoint(x, y).closest("button");
            }))""",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    hand.do("pick", game=1, step=0, seat=0, option="d4")
    roll = ada.get_by_role("button", name="Roll d4")
    now = roll.bounding_box()
    assert now["y"] < box["y"] + box["height"] / 2 < now["y"] + now["height"]
    assert ada.evaluate("hit === null")
    roll.dblclick(delay=60)
    expect(ada.locator(".crabjack .die:not(.blank)")).to_have_count(1)
    settled(ada)
    expect(ada.locator(".crabjack .spare")).to_have_count(4)


def test_seven_and_enter_records_a_seven(hand, join):
    ada = join("Ada")
    hand.do("open", rules="crabjack")
    hand.do("real-dice", person=2, real=True)
    press(ada, "Bet 10 gp")
    press(ada, "d8")
    ada.locator(".pad button").first.focus()
    ada.keyboard.type("7\n")
    expect(ada.locator(".verdict")).to_have_text("On target! +5 gp typed")


def test_a_phone_buzzes_for_its_turn_and_sounds_only_once_asked(hand, join):
    ada = join("Ada")
    hand.do("open", rules="crabjack")
    ada.clock.install()
    ada.evaluate(RECORD)
    unfold(ada, "rules and payouts")
    ada.clock.fast_forward(3_000)
    hand.do("start", table=1, person=2)
    expect(ada).to_have_title("Your turn! · Tavern Dice")
    assert ada.evaluate("[buzzes, sounds]") == [1, 0]
    press(ada, "Sound")
    assert ada.evaluate("sounds") > 0


def test_a_page_asks_to_stay_awake_and_again_on_coming_back(server, new_page):
    page = new_page()
    page.add_init_script(
        "window.asked = []; navigator.wakeLock.request = async it => asked.push(it)"
    )
    page.goto(f"{server.url}/screen?code={server.code}")
    settled(page)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == ["screen"] * 2
