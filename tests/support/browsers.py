"""Starts the Chromium that is installed, and reads the page as a player would."""

import os
import shutil
import time

import pytest

from fifteen_core import Board
from waiting import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
ARROWS = {"n": "ArrowUp", "s": "ArrowDown", "e": "ArrowRight", "w": "ArrowLeft"}


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the browser tests need {what}")


def launch(playwright):
    names = os.environ.get("FIFTEEN_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome"
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        lacking("Chromium")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    return playwright.chromium.launch(executable_path=path, args=flags)


class Player:
    def __init__(self, context, server):
        self.server, self.game, self.faults = server, server.game, []
        context.set_default_timeout(1000 * PATIENCE)
        self.page = page = context.new_page()
        page.on("pageerror", self._note_error)
        page.on("console", lambda said: "Security" in said.text and self.faults.append(said.text))
        page.on("request", lambda to: "//127.0.0.1:" in to.url or self.faults.append(to.url))

    def _note_error(self, error):
        # Chromium reports a worker that is ended in mid-search as having thrown null.
        if error.message != "null":
            self.faults.append(error.stack or repr(error))

    def open(self, address=None):
        self.page.goto(address or self.server.address)
        self.page.wait_for_selector("body[data-screen]")
        return self

    @property
    def board(self):
        """None until the page has drawn one."""
        rows = self.page.locator("#grid [role=row]").evaluate_all(
            "rows => rows.map(row => [...row.children].map(cell => Number(cell.dataset.text)))"
        )
        return Board(rows) if rows else None

    def text(self, selector="body"):
        return self.page.evaluate("at => document.querySelector(at)?.innerText ?? ''", selector)

    def run(self, script):
        return self.page.evaluate(script)

    def reload(self):
        self.page.reload()

    def give_file(self, path):
        self.page.locator("#file").set_input_files(path)

    def until(self, condition):
        """Waits in the browser, which meanwhile goes on with its events."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("gave up waiting")

    def sees_board(self, board):
        self.until(lambda: str(self.board) == str(board))

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def is_on(self, screen):
        self.page.wait_for_selector(f"body[data-screen={screen}]")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()

    def go(self, name, screen):
        is_in_menu = name not in ("New game", "Solve my puzzle")
        if is_in_menu and self.page.get_by_role("button", name="Menu").is_visible():
            self.click("Menu")
        self.click(name)
        self.is_on(screen)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(ARROWS.get(key, key))

    def middle(self, row, column):
        box = self.page.locator("#grid").bounding_box()
        side = box["width"] / self.page.locator("#grid > :first-child > *").count()
        return box["x"] + side * (column + 0.5), box["y"] + side * (row + 0.5)

    def swipe(self, start, end):
        self.touch(self.middle(*start), self.middle(*end))

    def touch(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, places in (("Start", [start]), ("Move", [end]), ("End", [])):
            points = [dict(zip("xy", place, strict=True)) for place in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
