"""Real windows for tests: a private X server, and real clicks and keys from xdotool.

def test_something():
    with Window(["-m", "fifteen_frontends", "play"]) as window:
        window.click(100, 100)
        window.keys("Left", "ctrl+z")
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache

import pytest
from PIL import ImageGrab

from waiting import PATIENCE, wait_for


def display(dpi=96):
    """The name of this process's own X display. Skips without one, but fails in CI."""
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        reason = f"window tests need {' and '.join(missing)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return _start_server(dpi)


@cache
def _start_server(dpi):
    screen = "-dpi", str(dpi), "-screen", "0", f"{1600 * dpi // 96}x{1200 * dpi // 96}x24"
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen, "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )

    @atexit.register
    def stop():
        server.terminate()
        server.communicate()

    number = server.stdout.readline().strip()
    assert number, "Xvfb did not start"
    return f":{number}"


def environment(**more):
    """The environment for a program that opens its windows on the private display."""
    inherited = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
    return {**inherited, "DISPLAY": display(), **more}


def xdotool(*words, check=True):
    command = ["xdotool", *map(str, words)]
    done = subprocess.run(
        command, env=environment(), capture_output=True, text=True, check=check, timeout=PATIENCE
    )
    return done.stdout.strip()


def park_pointer():
    """Where it rests on a button, a tooltip soon covers a part of the window."""
    xdotool("mousemove", 9999, 9999)


class Window:
    """Runs Python with these arguments, and drives the window with "Fifteen" in its title.

    Other keywords go to `subprocess.Popen`. Positions count from the window's top left corner.
    """

    def __init__(self, arguments, env=None, **settings):
        env = environment(**env or {})
        park_pointer()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = [sys.executable, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=env, stderr=self._errors, **settings)
        self.id = None
        try:
            self.id = wait_for(self._find, "the window")
            # With no window manager, nothing else hands out the keyboard.
            xdotool("windowfocus", "--sync", self.id)
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process, self._errors:
            self.process.kill()
        # Until the server has noticed, the next window's search would find this one.
        wait_for(lambda: self.id not in self._in_sight(), "the window's end")

    def _in_sight(self):
        return xdotool("search", "--onlyvisible", "--name", "Fifteen", check=False).split()

    def _find(self):
        assert self.process.poll() is None, f"the program ended early:\n{self.errors()}"
        return next(iter(self._in_sight()), None)

    def title(self):
        return xdotool("getwindowname", self.id)

    def geometry(self):
        """x, y, width and height"""
        lines = xdotool("getwindowgeometry", "--shell", self.id).splitlines()
        values = dict(line.split("=") for line in lines)
        return tuple(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def click(self, x, y):
        xdotool("mousemove", "--window", self.id, round(x), round(y), "click", "--delay", 0, 1)

    def keys(self, *names):
        """Press keys by their X names, such as `Left` or `ctrl+z`, faster than anyone types."""
        xdotool("key", "--delay", 2, *names)

    def type(self, text):
        xdotool("type", "--delay", 2, "--", text)

    def resize(self, width, height):
        xdotool("windowsize", self.id, width, height)

    def screenshot(self):
        x, y, width, height = self.geometry()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=display()).convert("RGB")

    def wait(self):
        """The exit code, once the program has ended by itself."""
        return self.process.wait(PATIENCE)

    def errors(self):
        """All that the program has written to standard error."""
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")
