"""Takes the README's picture of three ways to play on a phone. Run it from the project's root."""

import base64
import time

from duel import BETWEEN_TAPS, OWN_CELLS, invite, lowest_uncalled
from rig import Phones, chromium, tap


def picture(phones: Phones, flags: list[str], colours: str, draws: int) -> str:
    ann = invite("--seed", "7", *flags)
    page = phones.join(ann.link(), "Bob", color_scheme=colours)
    ann.sees("y yes").send("y")
    tap(page, "Deal")
    for draw in range(draws):
        ann.sees(f"draw {draw} of")
        time.sleep(BETWEEN_TAPS)
        if not flags:
            ann.send(" ")
        elif draw % 2 == 0:
            ann.send("\x1b[D\r" if "--pick" in flags else lowest_uncalled(page))
        else:
            page.locator("#offer button" if "--pick" in flags else OWN_CELLS).first.tap()
    ann.sees(f"draw {draws} of")
    time.sleep(1)
    png = base64.b64encode(page.screenshot()).decode()
    page.close()
    ann.kill()
    return f'<img src="data:image/png;base64,{png}" style="border: 6px solid #777; border-radius: 24px">'


if __name__ == "__main__":
    with chromium() as browsers:
        ways = [([], "dark", 11), (["--pick"], "light", 9), (["--five-lines"], "dark", 15)]
        sheet = browsers.browser.new_page(viewport={"width": 1200, "height": 680})
        images = "".join(picture(browsers, *way) for way in ways)
        sheet.set_content(f'<body style="display: flex; justify-content: space-around">{images}')
        sheet.screenshot(path="assets/phone.png", omit_background=True)
