"""Three real browsers play one game in the hall, with a false claim, a sleep and a kill."""


from playwright.sync_api import Page
from rig import Terminal, assert_fits, chromium, tap

COMMAND = ("hall", "--invite", "127.0.0.1:0", "--prizes", "line,house")


def rows(page: Page) -> list[list[str]]:
    """The numbers of the first ticket, row by row."""
    found = page.get_by_role("group", name="Ticket 1").get_by_role("row").all()
    return [row.get_by_role("button").all_inner_texts() for row in found]


def marks(page: Page) -> set[str]:
    return set(page.get_by_role("button", pressed=True).all_inner_texts())


def tap_with_two_thumbs(page: Page, numbers: list[str]) -> None:
    boxes = [page.get_by_role("button", name=number, exact=True).bounding_box() for number in numbers]
    thumbs = [{"id": index, "x": box["x"] + 9, "y": box["y"] + 9} for index, box in enumerate(boxes)]
    browser = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", thumbs[:1]), ("touchStart", thumbs), ("touchEnd", [])]:
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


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
                host.enters(ball)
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
                assert page.evaluate("document.activeElement.tagName") == "MAIN"
                assert_fits(page)
            tap(bob, "Bob, change name")
            tap(bob, "Cancel")
            bob.get_by_role("switch", name="Mark for me").tap()

            # Ann marks four of a line by hand, and claims too soon.
            line = rows(ann)[0]
            cy.goto("about:blank")
            host.send("p").sees("1 asleep").send("p").sees("Eyes down")
            call(line[:4], ann)
            for number in line[:2]:
                tap(ann, number)
            tap_with_two_thumbs(ann, line[2:4])
            host.until(lambda: marks(ann) == set(line[:4]))
            tap(ann, "Bingo!")
            shows(ann, f"missing {line[4]}")
            shows(ann, "1 to go")
            assert ann.evaluate("document.activeElement.textContent") == "Bingo!"
            ann.get_by_label("All the calls").tap()
            assert set(ann.get_by_label("Called so far").inner_text().split()) == set(line[:4])
            ann.touchscreen.tap(200, 300)
            assert ann.get_by_label("Called so far").is_hidden()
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
