"""The check in layout.js, which watches every page of these tests, and the most cramped pages."""

from browsing import press, settled
from playwright.sync_api import expect

LONG_NAMES = [
    "Thorin Oakenshield",
    "Seraphina Brightwater",
    "Ada",
    "Cora",
    "Bram",
    "Featherstonehaugh",
]
NARROW = "width: 2rem; white-space: nowrap"
FAULTS = {
    f'<p data-style="{NARROW}; overflow: hidden">Thorin Oakenshield</p>': 'clipped: "Thorin',
    '<p data-style="margin-left: 17rem; white-space: nowrap">Off the page</p>': 'clipped: "Off',
    '<p>One</p><p data-style="margin-top: -1.2rem">Two</p>': 'overlapping: "One"',
    '<button data-style="margin-right: -4px">A</button><button>B</button>': 'overlapping: "A"',
    '<p data-style="width: 3rem">Generous</p>': 'broken: "Generous"',
    '<p data-style="width: 3rem">1 gp 5 sp</p>': 'broken: "1 gp 5 sp"',
    '<button data-style="min-height: 0; height: 43px">Hint</button>': 'small: "Hint"',
}
SHOW = """(main, html) => {
    main.innerHTML = `<div>${html}</div>`;
    for (const one of main.querySelectorAll("[data-style]")) one.style.cssText = one.dataset.style;
}"""


def test_each_kind_of_fault_is_reported_unasked(server, new_page):
    page = new_page(320, 568)
    page.goto(server.url)
    page.evaluate("() => { window.heard = []; console.error = (text) => heard.push(text) }")
    for html, fault in FAULTS.items():
        page.locator("main").evaluate(SHOW, html)
        page.wait_for_function("() => heard.length")
        [heard] = page.evaluate("heard.splice(0)")
        assert fault in heard


def test_six_rollers_with_long_names_are_all_in_view(gm, hand):
    hand.do("open", rules="kings-dice")
    hand.do("table-real-dice", table=1, real=True)
    hand.do("seat-friends", table=1, names=LONG_NAMES)
    gm.locator(".brand span").evaluate("name => name.textContent = 'The Long Road to Winterhold'")
    hand.do("start", table=1, first=7)
    hand.do("throw", game=1, step=0, seat=5, shown="9")
    expect(gm.locator(".moves")).to_contain_text("How many dice")
    for seat in range(6):
        hand.do("pick", game=1, step=seat + 1, seat=seat, option=2)
    expect(gm.locator(".spot .pad")).to_have_count(6)
    for spot in gm.locator(".spot").all():
        expect(spot).to_be_in_viewport(ratio=1)


def test_a_long_name_stays_whole_on_a_crowded_big_screen(hand, screen):
    screen.set_viewport_size({"width": 1280, "height": 720})
    hand.do("open", rules="kings-dice")
    hand.do("seat-friends", table=1, names=[*LONG_NAMES, "Wren"])
    hand.do("start", table=1, first=8)
    expect(screen.locator(".hand")).to_have_count(7)
    assert not screen.evaluate("layoutFaults()")


def test_every_key_of_a_real_die_fits_a_finger_on_the_smallest_phones(gm, hand, join):
    gm.set_viewport_size({"width": 320, "height": 568})
    thorin = join(LONG_NAMES[0])
    hand.do("real-dice", person=2, real=True)
    hand.do("open", rules="crabjack-21", house="Bosun Harrow")
    hand.do("start", table=1, person=2)
    hand.do("pick", game=1, step=0, seat=0, option="d20")
    for page in (thorin, gm):
        expect(page.locator(".pad button")).to_have_count(20)
        assert not page.evaluate("layoutFaults()")


def test_long_names_and_amounts_fit_the_smallest_phone(hand, join):
    thorin, _ = (join(name, brings="1234 gp 5 sp 6 cp") for name in LONG_NAMES[:2])
    hand.do("open", rules="crabjack", house=LONG_NAMES[1])
    hand.do("start", table=1, person=2, stake="12 gp 5 sp 4 cp")
    press(thorin, "Hint")
    hand.do("pick", game=1, step=0, seat=0, option="d8")
    hand.do("throw", game=1, step=1, seat=0, shown="7")
    expect(thorin.locator(".verdict")).to_contain_text("+6 gp 2 sp 7 cp")
    hand.do("open", rules="kings-dice", sitters=[2, 3])
    hand.do("start", table=2, first=3, stake="10")
    hand.do("throw", game=2, step=0, seat=1, shown="9")
    for seat in range(2):
        hand.do("pick", game=2, step=seat + 1, seat=seat, option=2)
    for seat in range(2):
        hand.do("throw", game=2, step=3, seat=seat, shown=f"4+{seat + 3}")
    expect(thorin.locator(".verdict")).to_contain_text("Seraphina Brightwater takes")
    hand.do("call-time", game=2)
    expect(thorin.locator(".finale")).to_contain_text("Seraphina Brightwater wins!")
    settled(thorin)
