"""Takes the README's pictures of three ways to play on a phone, and of a party. Run it from the project's root."""

import base64
import time

from duel import BETWEEN_TAPS, OWN_CELLS, invite, lowest_uncalled
from playwright.sync_api import Page
from rig import Phones, Terminal, chromium, tap


def framed(page: Page) -> str:
    png = base64.b64encode(page.screenshot()).decode()
    page.close()
    return f'<img src="data:image/png;base64,{png}" style="border: 6px solid #777; border-radius: 24px">'


def save(phones: Phones, images: str, width: int, path: str) -> None:
    sheet = phones.browser.new_page(viewport={"width": width, "height": 680})
    sheet.set_content(f'<body style="display: flex; justify-content: space-around">{images}')
    sheet.screenshot(path=path, omit_background=True)


def party(phones: Phones) -> str:
    host = Terminal("hall", "--invite", "127.0.0.1:0")
    tv = phones.open(f"{host.link()}/tv", is_mobile=False, viewport={"width": 1138, "height": 640})
    page = phones.join(host.link(), "Ann")
    page.get_by_role("switch").tap()
    host.sees("1 guest").send("\r").sees("1 phone")
    for count, ball in enumerate([5, 71, 38, 90, 14, 63, 47, 8, 56, 29, 82, 33, 17, 68, 41, 76, 22], 1):
        host.enters(str(ball)).sees(f"{count} of 90")
    time.sleep(1)
    images = framed(tv) + framed(page)
    host.kill()
    return images


def picture(phones: Phones, flags: list[str], colours: str, draws: int) -> str:
    ann = invite("--seed", "7", *flags)
    page = phones.join(ann.link(), "Bob", color_scheme=colours)
    ann.sees("y yes").send("y")
    tap(page, "Deal")
    count = "call {}" if "--five-lines" in flags else "draw {} of"
    for draw in range(draws):
        ann.sees(count.format(draw))
        time.sleep(BETWEEN_TAPS)
        if not flags:
            ann.send(" ")
        elif draw % 2 == 0:
            ann.send("\x1b[D\r" if "--pick" in flags else lowest_uncalled(page))
        else:
            page.locator("#offer button" if "--pick" in flags else OWN_CELLS).first.tap()
    ann.sees(count.format(draws))
    time.sleep(1)
    image = framed(page)
    ann.kill()
    return image


if __name__ == "__main__":
    with chromium() as browsers:
        ways = [([], "dark", 11), (["--pick"], "light", 9), (["--five-lines"], "dark", 15)]
        save(browsers, "".join(picture(browsers, *way) for way in ways), 1200, "assets/phone.png")
        save(browsers, party(browsers), 1570, "assets/party.png")
