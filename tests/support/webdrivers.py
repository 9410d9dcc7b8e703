"""Drives the Firefox and the WebKit that are installed, which Playwright cannot do."""

import shutil

from browsers import ARROWS, lacking
from fifteen_core import Board
from waiting import wait_for
from windows import environment

try:
    from selenium import webdriver
    from selenium.webdriver import ActionChains, Keys
except ImportError:
    webdriver = None


def _program(*names):
    # Selenium would try to download whatever it is not given.
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])


def firefox(**preferences):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit():
    """WebKitGTK's driver starts its own small browser, which needs a display."""
    display = environment(WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1")
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=display)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Player:
    def __init__(self, start):
        if not webdriver:
            lacking("Selenium")
        self.driver = start()
        self.driver.set_window_size(1280, 900)

    def open(self, address):
        self.driver.get(address)
        wait_for(lambda: self.screen, "the page")

    @property
    def screen(self):
        return self.driver.execute_script("return document.body.dataset.screen")

    def text(self, selector="body"):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return self.driver.execute_script(script, selector)

    def is_on(self, screen):
        wait_for(lambda: self.screen == screen, screen)

    def sees(self, text):
        wait_for(lambda: text in self.text(), text)

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def reload(self):
        """The driver's own reload bypasses every cache, and so the service worker."""
        self.run("(window.isOld = true) && location.reload()")
        wait_for(lambda: not self.run("window.isOld"), "the reload")

    def until(self, condition):
        wait_for(condition)

    def give_file(self, path):
        self.driver.find_element("id", "file").send_keys(str(path))

    def click(self, name):
        script = """const button = [...document.querySelectorAll("button")]
            .find(each => each.textContent == arguments[0] && each.checkVisibility());
            return button && !button.disabled && (button.click() ?? true)"""
        wait_for(lambda: self.driver.execute_script(script, name), name)

    @property
    def board(self):
        """None until the page has drawn one."""
        script = """return [...document.querySelectorAll("#grid [role=row]")]
            .map(row => [...row.children].map(cell => Number(cell.dataset.text)).join(" "))
            .join("/")"""
        text = self.driver.execute_script(script)
        return Board.parse(text) if text else None

    def sees_board(self, board):
        wait_for(lambda: str(self.board) == str(board), board)

    def press(self, *keys):
        """A tile's direction, another letter, or a name such as LEFT."""
        names = (ARROWS.get(key, key).removeprefix("Arrow") for key in keys)
        codes = (getattr(Keys, name.upper(), name) for name in names)
        ActionChains(self.driver).send_keys(*codes).perform()

    def click_cell(self, row, column):
        rows = self.driver.find_elements("css selector", "#grid [role=row]")
        cell = rows[row].find_elements("css selector", "[role=gridcell]")[column]
        ActionChains(self.driver).move_to_element(cell).click().perform()
