"""Three real browsers play one game in the hall, with a false claim, a sleep and a kill."""

import re

from playwright.sync_api import Page
from rig import Terminal, assert_fits, chromium, tap

COMMAND = ("hall", "--invite", "127.0.0.1:0", "--prizes", "line,house")


def rows(page: Page) -> list[list[str]]:
    """The numbers of the first ticket, row by row."""
    numbers = page.get_by_role("group", name="Ticket 1").get_by_role("button").all_inner_texts()
    return [numbers[:5], numbers[5:10], numbers[10:]]


def marks(page: Page) -> set[str]:
    return set(page.get_by_role("button", pressed=True).all_inner_texts())


def main() -> None:
    host = Terminal(*COMMAND)
    called: list[str] = []

    def shows(page: Page, words: str) -> None:
        host.until(lambda: words in page.inner_text("main"))

    def call(balls: list[str], watcher: Page) -> None:
        """Types the balls in as from a cage, so that it is known who wins."""
        for ball in balls:
            if ball not in called:
                called.append(ball)
                host.send(f"\x1b[200~{ball}\r\x1b[201~")
                shows(watcher, f"{len(called)} of 90")

    def award(name: str) -> None:
        host.sees(f"{name} calls Bingo!").sees("Valid")
        ann.wait_for_timeout(1200)
        host.send("\r")

    try:
        link = host.link()
        with chromium() as phones:
            ann, bob, cy = everyone = [phones.join(link, name) for name in ("Ann", "Bob", "<b>Cy")]
            host.sees("3 guests").sees("<b>Cy").send("\r").sees("3 phones")
            for page in everyone:
                shows(page, "Eyes down!")
                assert_fits(page)
            bob.get_by_role("switch", name="Mark for me").tap()

            # Ann marks four of a line by hand, and claims too soon.
            line = rows(ann)[0]
            cy.goto("about:blank")
            host.send("p").sees("1 asleep").send("p").sees("Eyes down")
            call(line[:4], ann)
            for number in line[:4]:
                tap(ann, number)
            host.until(lambda: marks(ann) == set(line[:4]))
            tap(ann, "Bingo!")
            shows(ann, f"missing {line[4]}")
            assert "Bingo!" not in host.text() and "missing" not in bob.inner_text("main")
            cy.goto(link)
            shows(cy, f"You missed {' '.join(line[:4])}.")

            # The same command brings every phone back, with no new scan.
            assert not phones.errors, phones.errors
            host.kill()
            ann.locator("#offline").wait_for()
            host = Terminal(*COMMAND, state=host.state)
            for page in everyone:
                host.until(page.locator("#offline").is_hidden)
            assert rows(ann)[0] == line and marks(ann) == set(line[:4])
            # A browser logs each time that it finds the port closed.
            phones.errors[:] = [error for error in phones.errors if not re.match("WebSocket connection", error)]

            call(line[4:], ann)
            tap(ann, "Bingo!")
            award("Ann")
            for page in everyone:
                shows(page, "Ann won one line.")
                assert_fits(page)

            house = sum(rows(bob), [])
            call(house, bob)
            assert set(house) <= marks(bob)
            tap(bob, "Bingo!")
            award("Bob")
            for page in everyone:
                shows(page, "Bob won full house.")
    finally:
        host.kill()
    print("Three phones played a game in the hall.")


if __name__ == "__main__":
    main()
