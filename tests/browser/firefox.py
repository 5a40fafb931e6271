"""A whole game in Firefox, with a kill in the middle. Playwright cannot drive the Firefox that Debian has."""

import gc
import shutil
import tempfile
import time

from duel import BETWEEN_TAPS, invite
from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from rig import PATIENCE


def play(firefox: Marionette) -> None:
    ann = invite("--draws", "10,11,12,13,14", "--seed", "7")

    def text() -> str:
        return firefox.execute_script("return document.body.innerText")

    def tap(name: str) -> None:
        ann.until(lambda: name in text())
        time.sleep(BETWEEN_TAPS)
        firefox.find_element("xpath", f"//button[.='{name}']").click()

    try:
        link = ann.link()
        firefox.navigate(link)
        ann.until(lambda: "Your name" in text())
        firefox.find_element("id", "name").send_keys("Bob")
        tap("Join")
        ann.sees("y yes").send("y")
        tap("Deal")
        for draw in range(1, 6):
            tap("Draw")
            ann.sees(f"draw {draw} of")
            if draw == 2:
                ann.kill()
                Wait(firefox, timeout=PATIENCE).until(lambda _: "Not live" in text())
                ann = invite("--draws", "10,11,12,13,14", "--seed", "7", at=link.split("/")[2], state=ann.state)
                ann.until(lambda: "Not live" not in text())
        ann.until(lambda: "Ann wins after 5 draws" in text())
    finally:
        ann.kill()


def main(folder: str) -> None:
    firefox = Marionette(bin=shutil.which("firefox-esr"), app="fxdesktop", headless=True, gecko_log=f"{folder}/log")
    try:
        firefox.start_session()
        play(firefox)
    finally:
        firefox.instance.close(clean=True)
    print("Firefox played a game.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
    # The driver's profile cleans up after itself, which fails if that is left until Python exits.
    gc.collect()
