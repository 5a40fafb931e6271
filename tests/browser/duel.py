"""A whole game of each way, between the real program and a real browser. Run it from the project's root."""

import re
import time
from collections.abc import Callable

from playwright.sync_api import Page, expect
from rig import Phones, Terminal, assert_fits, chromium, set_hidden, tap

# Ann holds 10 to 33 in order.
ANNS_CARD = ",".join(map(str, range(10, 34)))
# The page takes two taps on one button within 0.4 s for one.
BETWEEN_TAPS = 0.45
OWN_CELLS = ".own button[data-tap]"


def invite(*flags: str, at: str = "127.0.0.1:0", state: str | None = None) -> Terminal:
    return Terminal("duel", "--invite", at, "--name1", "Ann", "--card1", ANNS_CARD, *flags, state=state)


def seat(phones: Phones, ann: Terminal, name: str = "Bob") -> Page:
    page = phones.join(ann.link(), name)
    ann.sees("y yes").send("y")
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
    return page


def is_over(page: Page) -> bool:
    return page.locator("#again").count() > 0


def play_out(page: Page, ann: Terminal, take_a_turn: Callable[[], None]) -> None:
    """Plays to the end, and checks that the page always fits and that both screens name one result."""
    deadline = time.monotonic() + 120
    while not is_over(page):
        assert time.monotonic() < deadline, page.inner_text("main") + ann.text()
        assert_fits(page)
        take_a_turn()
        ann.text()
    result = re.search(r"\w+( players)? wins? after (\d+) draws", page.inner_text("main"))
    assert result, page.inner_text("main")
    is_five_lines = "five lines" in page.inner_text("main")
    for words in ["Winning call", f"call {result[2]}"] if is_five_lines else ["Winning ball", f"draw {result[2]} of"]:
        ann.sees(words)
    assert_fits(page)
    boxes = [cell.bounding_box() for cell in page.locator(".own .cell").all()]
    assert len(boxes) == 25 and all(box and min(box["width"], box["height"]) >= 44 for box in boxes)
    ann.kill()


def classic(phones: Phones) -> None:
    ann = invite("--draws", "40,39,38,37,36")
    page = seat(phones, ann, "<img src=x onerror=alert(1)>")
    tap(page, "Choose my own numbers")
    for filled, number in enumerate(range(40, 16, -1), 1):
        tap(page, str(number))
        expect(page.get_by_text(f"{filled} of 24 filled")).to_be_visible()
    assert_fits(page)
    tap(page, "Ready")

    page.get_by_role("button", name="Draw").dblclick()
    ann.sees("draw 1 of")
    time.sleep(BETWEEN_TAPS)
    assert "draw 1 of" in ann.text(), "a double tap drew twice"
    expect(page.locator("[aria-live]")).to_contain_text("40")

    draw = page.get_by_role("button", name="Draw").bounding_box()
    page.reload()
    for ball in ["40", "39", "38", "37"]:
        expect(page.locator(".ball")).to_have_text(ball)
        time.sleep(BETWEEN_TAPS)
        tap(page, "Draw")
    expect(page.get_by_role("heading")).to_have_text("You win!")
    expect(page.locator(".celebration")).to_be_visible()
    expect(page.locator(".celebration")).to_be_hidden()
    under_the_finger = "([x, y]) => document.elementFromPoint(x, y).closest('button')"
    for height in (1, draw["height"] - 1):
        assert page.evaluate(under_the_finger, [draw["x"] + draw["width"] - 20, draw["y"] + height]) is None
    assert page.locator("img").count() == 0
    ann.sees("Winning ball").sees("row 1: ").kill()
    page.close()


def by_turns(phones: Phones, flag: str, own_moves: str, anns_keys: Callable[[Page], str]) -> None:
    ann = invite(flag)
    page = seat(phones, ann)
    tap(page, "Deal")
    heading = page.get_by_role("heading")

    def take_a_turn() -> None:
        time.sleep(BETWEEN_TAPS / 2)
        before = page.inner_text("[aria-live]")
        if heading.inner_text() == "Your turn":
            page.locator(own_moves).first.tap()
        elif heading.inner_text() == "Ann's turn":
            ann.send(anns_keys(page))
        elif page.get_by_role("button", name="Draw").count():
            tap(page, "Draw")
        else:
            return
        ann.until(lambda: page.inner_text("[aria-live]") != before)

    play_out(page, ann, take_a_turn)
    page.close()


def lowest_uncalled(page: Page) -> str:
    called = " ".join(page.locator(".ball, .earlier").all_text_contents()).split()
    return next(f"{number}\r" for number in range(10, 34) if str(number) not in called)


def race(phones: Phones) -> None:
    ann = invite("--race")
    page = seat(phones, ann)
    tap(page, "Deal")
    ann.sees("to start")
    # Keys that come in one bunch count once.
    while "every 1 s" not in ann.text():
        before = ann.text()
        ann.send("+").until(lambda before=before: ann.text() != before)
    time.sleep(BETWEEN_TAPS)
    tap(page, "Start")
    ann.sees("draw 1 of")

    # A locked screen pauses the race, and waking brings the phone back to its seat.
    set_hidden(page, True)
    ann.sees("Waiting for Bob")
    set_hidden(page, False)
    expect(page.get_by_role("heading")).to_have_text("Paused")
    tap(page, "Go on")

    def mark_one() -> None:
        called = " ".join(page.locator(".ball, .earlier").all_text_contents()).split()
        unmarked = [text for text in page.locator(OWN_CELLS).all_text_contents() if text in called]
        if unmarked and not is_over(page):
            tap(page, unmarked[0])
            ann.until(lambda: unmarked[0] not in page.locator(OWN_CELLS).all_text_contents())

    play_out(page, ann, mark_one)
    page.close()


def a_killed_inviter(phones: Phones) -> None:
    ann = invite()
    address = ann.link().split("/")[2]
    page = seat(phones, ann)
    tap(page, "Deal")
    ann.sees("to draw").send(" ").sees("draw 1 of").kill()
    expect(page.get_by_text("Not live")).to_be_visible()
    ann = invite(at=address, state=ann.state)
    expect(page.get_by_text("Not live")).to_be_hidden()
    tap(page, "Draw")
    ann.sees("draw 2 of")
    page.close()
    ann.kill()


def a_translation_outlasts_a_draw(phones: Phones) -> None:
    ann = invite()
    page = seat(phones, ann)
    tap(page, "Deal")
    ann.sees("to draw")
    page.get_by_role("button", name="Draw").evaluate("button => button.innerHTML = '<font>Ziehen</font>'")
    tap(page, "Ziehen")
    expect(page.get_by_role("heading")).to_have_text("Draw 1")
    expect(page.get_by_role("button", name="Ziehen")).to_be_visible()
    page.close()
    ann.kill()


def a_link_that_has_ended(phones: Phones) -> None:
    ann = invite()
    address = ann.link().split("/")[2]
    page = seat(phones, ann)
    set_hidden(page, True)
    ann.kill()
    ann = invite(at=address)
    ann.link()
    set_hidden(page, False)
    expect(page.get_by_text("This link has ended")).to_be_visible()
    page.close()
    ann.kill()
    phones.errors[:] = [error for error in phones.errors if "404" not in error]


if __name__ == "__main__":
    with chromium() as browsers:
        classic(browsers)
        by_turns(browsers, "--pick", "#offer button", lambda _: "\x1b[D\r")
        by_turns(browsers, "--five-lines", OWN_CELLS, lowest_uncalled)
        race(browsers)
        a_killed_inviter(browsers)
        a_translation_outlasts_a_draw(browsers)
        a_link_that_has_ended(browsers)
    print("A phone played each way.")
