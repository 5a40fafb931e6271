"""The ball, the news and the main button stay in sight on any phone, either way up, and with large text."""

import time
from itertools import product

from duel import BETWEEN_TAPS, invite, seat
from playwright.sync_api import Page, expect
from rig import Phones, Terminal, assert_fits, assert_in_sight, chromium, photograph, tap

UPRIGHT = [(320, 480), (375, 553), (360, 640), (412, 780), (768, 1024)]
SIZES = UPRIGHT + [(height, width) for width, height in UPRIGHT]


def check(page: Page, name: str, *selectors: str) -> None:
    expect(page.locator(selectors[-1]).first).to_be_visible()
    time.sleep(0.3)  # A ball is still dropping.
    for text, (width, height) in product((150, 100), SIZES):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("text => document.documentElement.style.fontSize = `${text}%`", text)
        photograph(page, f"{name}-{text}")
        assert_fits(page)
        for selector in selectors:
            assert_in_sight(page, selector)


def party(phones: Phones, tickets: int, *flags: str) -> None:
    host = Terminal("hall", "--invite", "127.0.0.1:0", "--tickets-per-phone", str(tickets), "--seed", "7", *flags)
    page = phones.join(host.link(), "Ann")
    host.sees("1 guest").send(" ").sees("1 of ")
    tap(page, "Bingo!")
    check(page, f"party{tickets}", ".ball", "footer .main", "#notes .refusal")
    page.close()
    host.kill()


def two_players(phones: Phones) -> None:
    corners = [".own .cell >> nth=0", ".own .cell >> nth=24"]
    ann = invite("--draws", "10,11,12,13,14")
    page = seat(phones, ann)
    check(page, "start", "h1", "button.main")
    tap(page, "Choose my own numbers")
    check(page, "form", ".cell >> nth=24", ".numbers button >> nth=30", ".actions button")
    tap(page, "Back")
    tap(page, "Deal")
    for draw in range(1, 6):
        time.sleep(BETWEEN_TAPS)
        tap(page, "Draw")
        ann.sees(f"draw {draw} of")
        if draw == 4:
            check(page, "classic", ".ball", "h1", *corners, "button.main")
    check(page, "result", ".ball", "h1", *corners, "#again .main")
    page.close()
    ann.kill()

    ann = invite("--pick")
    page = seat(phones, ann)
    tap(page, "Deal")
    check(page, "pick", "h1", *corners, "#offer button")
    page.close()
    ann.kill()


if __name__ == "__main__":
    with chromium() as browsers:
        party(browsers, 2)
        party(browsers, 6, "--prizes", "tambola")
        party(browsers, 4, "--rules", "75", "--prizes", "four-pack")
        two_players(browsers)
    print(f"Everything was in sight at {len(SIZES)} sizes.")
