"""Thrown dice show what was rolled, and only once they have come to rest."""

import pytest
from browsing import press, settled
from playwright.sync_api import expect
from serving import Caller

# Reads each canvas as an eye would: of all that its latest frame marks, the clearest is uppermost.
READER = """() => {
    const pen = CanvasRenderingContext2D.prototype;
    const spy = (name, note) => {
        const real = pen[name];
        pen[name] = function (...given) { note(this, ...given); return real.apply(this, given) };
    };
    // 1 if it is seen square on, and less than 0 if it is mirrored.
    const facing = (of) => {
        const {a, b, c, d} = of.getTransform();
        return 2 * (a * d - b * c) / (a * a + b * b + c * c + d * d);
    };
    const across = (of) => of.getTransform().e;
    spy("clearRect", (of) => Object.assign(of.canvas, {marks: [], stamps: []}));
    spy("beginPath", (of) => (of.pips = 0));
    spy("arc", (of) => of.pips++);
    spy("fill", (of) => of.pips && of.canvas.marks.push([facing(of), of.pips, across(of)]));
    spy("fillText", (of, text) => of.canvas.marks.push([facing(of), Number(text), across(of)]));
    spy("drawImage", (of, sheet, left, _, width) => {
        if (!width) return (of.canvas.marks = sheet.marks); // a copy in another colour
        const marks = sheet.marks.filter(([, , x]) => left < x && x < left + width);
        of.canvas.stamps.push(uppermost({marks}));
    });
    window.uppermost = (canvas) => canvas.marks.sort((a, b) => b[0] - a[0])[0]?.[1];
}"""

EVERY_FACE = """async (dice) => {
    const {throwDie} = await import(new URL("static/throws.js", document.baseURI));
    const board = document.querySelector(".board");
    const slot = board.querySelector(".spare");
    return dice.map(([sides, face, typed]) => {
        throwDie({board, slot, sides, faces: [face], typed, moment: "plain"});
        board.dispatchEvent(new Event("pointerdown", {bubbles: true}));
        const canvas = document.body.lastElementChild;
        canvas.remove();
        return uppermost(canvas);
    });
}"""

HAND = """async ([sides, faces]) => {
    const {playHands} = await import(new URL("static/throws.js", document.baseURI));
    const board = document.querySelector(".board");
    playHands([{slot: board.querySelector(".spare"), sides, faces, typed: false}]);
    board.dispatchEvent(new Event("pointerdown", {bubbles: true}));
    return document.body.lastElementChild.stamps;
}"""


@pytest.fixture
def ada(hand, join):
    page = join("Ada", motion="no-preference", has_touch=True)
    hand.do("open", rules="crabjack")
    press(page, "Bet 10 gp")
    page.evaluate(READER)
    return page


def test_every_die_rests_on_its_rolled_face(ada):
    shapes = (4, 6, 8, 10, 12, 20, 2, 7, 100)
    faces = [(sides, face) for sides in shapes for face in range(1, sides + 1)]
    dice = [(sides, face, typed) for sides, face in faces for typed in (False, True)]
    assert ada.evaluate(EVERY_FACE, dice) == [face for _, face, _ in dice]
    for sides in shapes[:6]:
        in_hand = [sides, *range(1, sides)]
        assert ada.evaluate(HAND, [sides, in_hand]) == in_hand


def test_a_flick_throws_and_the_page_waits_for_the_die_or_a_press(ada):
    button = ada.get_by_role("button", name="d12")
    button.hover()
    box = button.bounding_box()
    ada.clock.install()
    ada.clock.pause_at(ada.evaluate("Date.now()") / 1000 + 1)
    touch = ada.context.new_cdp_session(ada)
    for kind, rise in (("touchStart", 0), ("touchMove", 40), ("touchMove", 90), ("touchEnd", None)):
        points = [] if rise is None else [{"x": box["x"] + 20, "y": box["y"] + 20 - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    canvas = ada.locator("canvas").element_handle()
    ada.clock.run_for(500)
    expect(ada.locator(".total")).to_have_text("Total 0")
    expect(ada.locator("#log")).not_to_contain_text("rolls")

    ada.touchscreen.tap(160, 100)
    expect(ada.locator(".total")).not_to_have_text("Total 0")
    expect(ada.locator(".total")).to_have_text(f"Total {canvas.evaluate('uppermost')}")


@pytest.mark.parametrize(("stake", "tumbles"), [("10", 500), ("50", 1200)])
def test_a_phone_keeps_quiet_while_a_die_tumbles_elsewhere(server, hand, ada, stake, tumbles):
    bram = Caller(server, server.secret).do("add-player", name="Bram", brings="100")
    hand.do("start", table=1, person=bram, stake=stake)
    hand.do("pick", game=2, step=0, seat=0, option="d4")
    expect(ada.locator("#log")).to_contain_text("Bram picks up")
    ada.clock.install()
    ada.clock.pause_at(ada.evaluate("Date.now()") / 1000 + 2)
    ada.evaluate("""() => {
        const parse = JSON.parse;
        JSON.parse = (text) => ((window.heard ||= text.includes("Bram rolls")), parse(text));
    }""")
    hand.do("throw", game=2, step=1, seat=0)
    ada.wait_for_function("() => window.heard")
    ada.clock.run_for(tumbles)
    expect(ada.locator("#log")).not_to_contain_text("Bram rolls")
    ada.clock.run_for(500)
    expect(ada.locator("#log")).to_contain_text("Bram rolls")


def test_a_last_die_for_the_jackpot_fills_the_screen(hand, ada):
    hand.do("real-dice", person=2, real=True)
    for turn, die in enumerate(["d12", "d10", "d8", "d6"]):
        hand.do("pick", game=1, step=2 * turn, seat=0, option=die)
        hand.do("throw", game=1, step=2 * turn + 1, seat=0, shown="1")
    hand.do("pick", game=1, step=8, seat=0, option="d4")
    hand.do("throw", game=1, step=9, seat=0)
    assert ada.locator("canvas.grand").bounding_box() == {"x": 0, "y": 0, **ada.viewport_size}
    expect(ada.locator(".verdict")).to_contain_text("Jackpot!")


def test_reduced_motion_gets_the_board_alone(hand, join):
    page = join("Ada")
    hand.do("open", rules="crabjack")
    page.evaluate(
        "HTMLCanvasElement.prototype.getContext = () => { throw new Error('A die was thrown.') }; 0"
    )
    press(page, "Bet 10 gp")
    press(page, "d12")
    settled(page)
    expect(page.locator(".crabjack .die:not(.blank)")).to_have_count(1)
