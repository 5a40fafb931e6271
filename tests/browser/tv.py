"""A TV follows a night with a phone and a book, speaks its balls, and comes back after a kill."""

import subprocess
import tempfile
from pathlib import Path

from party import rows
from playwright.sync_api import Page
from rig import Terminal, assert_fits, assert_in_sight, chromium, photograph, tap

PROGRAMME = """title = "Games night"
series = 7
books = 2
[[game]]
prizes = "line"
worth = "£5"
interval = 10
[[game]]
rules = 75
prizes = "four-pack"
"""
SIZES = [(1920, 1080), (1024, 768), (768, 1024), (1280, 720)]
# A browser with no screen has no voice, so one stands in for it.
VOICE = """window.spoken = [];
speechSynthesis.getVoices = () => [{}];
speechSynthesis.cancel = () => spoken.push('cancel');
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);"""


def scan(page: Page, folder: Path) -> str:
    page.screenshot(path=folder / "tv.png")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", str(folder / "tv.png")]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def main(folder: Path) -> None:
    (folder / "night.toml").write_text(PROGRAMME, encoding="utf-8")
    command = ("hall", "--night", str(folder / "night.toml"), "--invite", "127.0.0.1:0")
    host = Terminal(*command)

    def shows(words: str, state: str = "", *in_sight: str) -> None:
        host.until(lambda: words in tv.inner_text("main"))
        for width, height in SIZES if state else []:
            tv.set_viewport_size({"width": width, "height": height})
            photograph(tv, f"tv-{state}")
            assert_fits(tv)
            for selector in in_sight:
                assert_in_sight(tv, selector)

    try:
        link = host.link()
        with chromium() as browsers:
            tv = browsers.open(f"{link}/tv", is_mobile=False, reduced_motion="reduce")
            shows("Games night")
            assert tv.locator("#voice").is_hidden()
            tv.add_init_script(VOICE)
            tv.reload()
            ann = browsers.join(link, "<b>Ann")
            shows("<b>Ann", "lobby", ".code", "h1", "li")
            assert scan(tv, folder) == link
            tv.get_by_role("button", name="Turn voice on").click()

            host.sees("1 guest").send("\r").sees("claim")
            line = rows(ann)[0]
            balls = ["22", *(ball for ball in line if ball != "22")]
            for count, ball in enumerate(balls, 1):
                host.enters(ball)
                shows(f"{count} of 90")
            assert tv.evaluate("spoken")[3:5] == ["cancel", "Two little ducks, 22"]
            shows("One line (£5)", "play", ".ball", ".board > :last-child", "#prizes li", ".code")
            assert scan(tv, folder) == link

            host.kill()
            tv.locator("#offline").wait_for()
            host = Terminal(*command, state=host.state)
            for page in (tv, ann):
                host.until(page.locator("#offline").is_hidden)

            tap(ann, "Bingo!")
            shows("<b>Ann calls Bingo!", "claim", "h1", ".ticket", "#claim p")
            tv.wait_for_timeout(1200)
            host.sees("Valid").send("\r")
            shows("<b>Ann won one line.", "win")
            assert tv.evaluate("spoken")[-1] == "<b>Ann won one line."
            tv.locator(".celebration").wait_for(state="hidden")

            host.send("n").sees("Enter").send("\r")
            shows("Back at", "interval", "h1", ".winners b")
            host.send("n").sees("Go on to game 2?")
            tv.wait_for_timeout(1200)
            host.send("\r")
            shows("0 of 75")
            host.enters("7")
            shows("1 of 75", "cards", ".ball", ".board > :last-child", "#prizes svg >> nth=-1")
    finally:
        host.kill()
    print("A TV followed a night.")


def long_list(folder: Path) -> None:
    """Five games of six prizes are more than the TV lists, and the first and last that it does are in sight."""
    (folder / "long.toml").write_text("players = ['Bartholomew Jones']\n" + "[[game]]\nprizes = 'tambola'\n" * 5, encoding="utf-8")
    host = Terminal("hall", "--night", str(folder / "long.toml"), "--invite", "127.0.0.1:0")
    try:
        link = host.link()
        host.send("\r").sees("claim").send("\t")
        for game in range(1, 6):
            host.sees(f"Game {game} of 5")
            for ball in range(1, 91):
                host.enters(str(ball)).sees(f" {ball} of 90")
            while "All the prizes" not in host.text():
                host.send("w").sees("Award?").send("y").sees("Enter says yes").send("\r")
                host.until(lambda: "Award?" not in host.text())
            host.send("n").sees("Go on").send("\r")
        with chromium() as browsers:
            tv = browsers.open(f"{link}/tv", is_mobile=False, reduced_motion="reduce")
            host.until(lambda: "7 earlier prizes" in tv.inner_text("main"))
            tv.locator(".celebration").wait_for(state="hidden")
            for width, height in SIZES:
                tv.set_viewport_size({"width": width, "height": height})
                for selector in (".winners li", ".winners b >> nth=-1"):
                    assert_in_sight(tv, selector)
    finally:
        host.kill()
    print("A TV listed a long night's winners.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
        long_list(Path(scratch))
