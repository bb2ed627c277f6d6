"""What a family does on the page, and what it hears."""

import re
import threading
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.server.client import Client

_PRESS_ELSEWHERE = "document.body.dispatchEvent(new PointerEvent('pointerdown', { clientX: -99 }))"


def press(page, selector):
    """One deliberate click. A press elsewhere first keeps it from passing for the second half of a double tap."""
    page.locator(selector).first.wait_for()
    page.evaluate(_PRESS_ELSEWHERE)
    page.locator(selector).first.click()


def double_tap(page, selector, apart=150):
    """Two clicks on one spot, whatever lies there by the second."""
    page.locator(selector).first.hover()
    box = page.locator(selector).first.bounding_box()
    page.evaluate(_PRESS_ELSEWHERE)
    # A busy computer could stretch the pause between two real clicks, so each is stamped with its time.
    protocol, now = page.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    for delay in 0, apart:
        page.wait_for_timeout(delay)
        for kind in "mousePressed", "mouseReleased":
            protocol.send("Input.dispatchMouseEvent", spot | {"type": kind, "timestamp": now + delay / 1000})
    protocol.detach()


def type_names(page, *names):
    for name in names:
        page.fill("[name=newcomer]", name)
        page.keyboard.press("Enter")


def choose(page, **chosen):
    """Opens the set-up's line, and picks a value for each choice. `True` turns a switch on."""
    press(page, "#options")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for name, value in chosen.items():
        page.locator(f"[name={name.replace('_', '-')}]" + ("" if value is True else f"[value='{value}']")).first.check()
    press(page, "#done")


def set_up(page, *names, talk_through=False, **chosen):
    """A new family's first step. It leaves them at "Show me the table"."""
    type_names(page, *names)
    if chosen:
        choose(page, **chosen)
    press(page, "#start")
    press(page, "#talk-through" if talk_through else "#no-talk-through")
    expect(page.locator("#table")).to_be_visible()


def start(page, *names, **chosen):
    """A new family's game by tap."""
    set_up(page, *names, **chosen)
    press(page, "#no-camera")
    expect(page.locator("#enter")).to_be_visible()


def behind_the_door(page, *tiles):
    for selector in "#door", *tiles:
        press(page, selector)


def tap(page, *codes):
    press(page, "#enter")
    for code in codes:
        press(page, f".deck [value='{code}']")
    expect(page.locator("dialog")).to_be_hidden()


def reveal(server, *reveals):
    """As another screen would."""
    for text in reveals:
        hands = [None if hand == "-" else hand.split("+") if "+" in hand else hand for hand in text.split()]
        assert Client(server.url)("/api/reveals", {"cards": hands}).status == 200


def expect_score(page, *score):
    expect(page.locator(".score b")).to_have_text([str(count) for count in score])


def controls_and_words(page):
    """How many of each a person sees."""
    controls = page.locator(":is(button, input, select, a, summary):visible").count()
    return controls, len(re.findall(r"\w[\w'-]*", page.inner_text("#page")))


def heard(page, *in_order):
    """Every sentence that was said, once all these words have been, in this order."""
    have_come = "pattern => RegExp(pattern).test(spoken.map(({ text }) => text).join(' '))"
    pattern = ".*".join(map(re.escape, in_order))
    with suppress(PlaywrightTimeout):  # The assertion shows what was said instead.
        page.wait_for_function(have_come, arg=pattern, timeout=90_000)
    sentences = [each["text"] for each in page.evaluate("spoken")]
    assert re.search(pattern, " ".join(sentences)), sentences
    return sentences


def voices(page):
    return {each["voice"] for each in page.evaluate("spoken")}


@contextmanager
def showing(server, picture):
    """A camera that looks at one picture meanwhile."""
    done = threading.Event()

    def look():
        while not done.wait(0.15):
            server.session.cameras.look(picture, "test")

    (thread := threading.Thread(target=look)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        server.session.cameras.turn_off("test")


def keep_showing(server, picture, until):
    for _ in range(600):
        if until():
            return
        server.session.cameras.look(picture, "test")
        time.sleep(0.03)
    raise AssertionError(f"It never came about: {server.session.state().doubt}")
