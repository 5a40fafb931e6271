"""The real program in a pseudo-terminal, and real browsers to play against it."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pyte
from playwright.sync_api import Browser, Page, sync_playwright

BINGO = os.environ.get("BINGO", "target/debug/bingo")
PATIENCE = 30.0
SMALL_PHONE = {"width": 360, "height": 640}


class Terminal:
    """`bingo` with these arguments, in an 80x24 window."""

    def __init__(self, *arguments: str, state: str | None = None) -> None:
        self.state = state or tempfile.mkdtemp()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [BINGO, *arguments, "--no-animation"],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, "TERM": "xterm-256color", "XDG_STATE_HOME": self.state},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def text(self) -> str:
        while select.select([self.master], [], [], 0.01)[0]:
            self.stream.feed(os.read(self.master, 1 << 16))
        return "\n".join(self.screen.display)

    def until(self, is_done: Callable[[], object]) -> None:
        """Waits, and reads the screen meanwhile so that the program is never held up."""
        deadline = time.monotonic() + PATIENCE
        while self.text() and not is_done():
            assert time.monotonic() < deadline, f"gave up waiting at\n{self.text()}"

    def sees(self, words: str) -> "Terminal":
        self.until(lambda: words in self.text())
        return self

    def send(self, keys: str) -> "Terminal":
        os.write(self.master, keys.encode())
        return self

    def enters(self, text: str) -> "Terminal":
        """Pastes a line, as a ball from a cage or a ticket's ID."""
        return self.send(f"\x1b[200~{text}\r\x1b[201~")

    def link(self) -> str:
        pattern = re.compile(r"http://[\d.]+:\d+/[a-z2-9]{10}")
        self.until(lambda: pattern.search(self.text()))
        return pattern.findall(self.text())[0]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)


class Phones:
    """Each phone has its own storage. Whatever any of them logs as an error is kept."""

    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.errors: list[str] = []

    def note(self, error: str) -> None:
        """A browser logs each try to reach a program that a test has killed, which is no fault."""
        if not re.search(r"net::ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT)|Connection closed before", error):
            self.errors.append(error)

    def open(self, link: str, **options: object) -> Page:
        page = self.browser.new_page(**{"viewport": SMALL_PHONE, "is_mobile": True, "has_touch": True, **options})
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: self.note(line.text) if line.type == "error" else None)
        page.goto(link)
        return page

    def join(self, link: str, name: str, **options: object) -> Page:
        page = self.open(link, **options)
        page.get_by_label("Your name").fill(name)
        tap(page, "Join")
        return page


@contextmanager
def chromium() -> Iterator[Phones]:
    """Fails at the end if any page has logged an error."""
    with sync_playwright() as playwright:
        phones = Phones(playwright.chromium.launch(executable_path=shutil.which("chromium")))
        yield phones
        assert not phones.errors, phones.errors


def tap(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.tap()


def set_hidden(page: Page, is_hidden: bool) -> None:
    """Locks the phone's screen, or unlocks it."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }""",
        is_hidden,
    )


def assert_fits(page: Page) -> None:
    """The page needs no scrolling either way."""
    size = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    window = page.viewport_size
    assert size[0] <= window["width"] and size[1] <= window["height"], (size, window)


def assert_in_sight(page: Page, selector: str) -> None:
    """The first match is in the window, and none of its four edges is covered or cut off."""
    hidden_at = page.locator(selector).first.evaluate(
        """element => {
            const {left, right, top, bottom} = element.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
            return edges.filter(point => !element.contains(document.elementFromPoint(...point)));
        }"""
    )
    assert not hidden_at, (selector, page.viewport_size, hidden_at)


def photograph(page: Page, name: str) -> None:
    """Saves a picture in the folder that PICTURES names, if it names one."""
    if folder := os.environ.get("PICTURES"):
        size = page.viewport_size
        page.screenshot(path=f"{folder}/{name}-{size['width']}x{size['height']}.png")
