"""What a person does on a live page, in a real browser."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# All of each part, but for what the page itself keeps: open folds, fitting and a ticking clock.
PARTS = """() => {
    const own = ["open", "style", "data-fresh"];
    const tree = (node) => !node.tagName ? node.data : [
        node.tagName,
        [...node.attributes].map(it => own.includes(it.name) ? "" : it.name + it.value)
            .sort().join(""),
        node.matches("time") ? [] : [...node.childNodes].map(tree),
    ];
    const parts = document.querySelectorAll("main > * > div[id]");
    return Object.fromEntries([...parts].map(part => [part.id, JSON.stringify(tree(part))]));
}"""


# Playwright's own waits soon look only twice a second, and a page's pauses are shorter.
SETTLED = "() => document.querySelector('main[data-live]:not(.busy)')"
AWAKE = """async (button) => {
    while ("fresh" in button.dataset) await new Promise((resolve) => setTimeout(resolve, 20));
}"""


def settled(page):
    page.wait_for_function(SETTLED, polling=20)


def press(page, name, **how):
    """Press a button, and wait for the answer. `page` may be a part of one."""
    button = page.get_by_role("button", name=name, **how).first
    button.evaluate(AWAKE)
    button.click()
    settled(getattr(page, "page", page))


def unfold(page, summary):
    page.locator("details:not([open]) > summary", has_text=summary).first.click()


def type_roll(page, keys):
    for key in keys:
        page.locator(f'[data-key="{key}"]').click()
    press(page, "Enter")


def show_face(page, face):
    press(page.locator(".pad"), str(face), exact=True)


def do_offered(server, verb):
    """The game master presses the first button that sends this verb."""
    hand = server.gm().watch("tables")
    hand.do(**hand.offered(verb)[0])
