"""Plays the real Tk window with real clicks and keys, and reads its state through `tk_probe`."""

import json
import subprocess
from pathlib import Path

from waiting import wait_for
from windows import Window, xdotool

PROBE = Path(__file__).with_name("tk_probe.py")


class TkGame(Window):
    """`fifteen play --ui tk` with these arguments."""

    def __init__(self, *arguments, env=None):
        command = [PROBE, "play", "--ui", "tk", *arguments]
        super().__init__(command, env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.settle()

    def __exit__(self, *_):
        errors = self.errors()
        super().__exit__()
        assert "Traceback" not in errors, errors

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, f"the window has gone:\n{self.errors()}"
        value = json.loads(line)
        assert not (isinstance(value, dict) and "failed" in value), value
        return value

    def until(self, expression):
        return wait_for(lambda: self.ask(expression), expression)

    def sees(self, text):
        """Wait until some text in the window holds this one."""
        self.until(f"any({text!r} in text for text in texts())")

    def settle(self):
        self.until("not window.view.scene or (board.art.cell > 1 and not board.moving)")

    def press(self, label):
        """Click the control with this label, once it is there and enabled."""
        self.click(*self.until(f"controls().get({label!r})"))

    def put_on_clipboard(self, text):
        self.ask(f"root.clipboard_clear(), root.clipboard_append({text!r})")

    def click_cell(self, row, column):
        self.click(*self.ask(f"cell({row}, {column})"))

    def is_on(self, screen):
        self.until(f"window.view.screen == {screen!r}")

    def click_row(self, label, index):
        self.until(f"bool(part({label!r}))")
        self.click(*self.ask(f"row({label!r}, {index})"))

    def click_field(self, label):
        self.until(f"bool(part({label!r}))")
        self.click(*self.ask(f"place(field({label!r}), 12)"))

    def choose(self, label, value):
        """Pick from a drop-down list."""
        self.until(f"bool(part({label!r}))")
        box = f"field({label!r})"
        self.click(*self.ask(f"place({box})"))
        index = self.ask(f"{box}['values']").index(value)
        xdotool("mousemove", *self.until(f"dropped({box}, {index})"), "click", 1)
        self.until(f"{box}.get() == {value!r}")

    def open_file_dialog(self, button):
        self.press(button)
        search = "search", "--onlyvisible", "--class", "TkFDialog"
        xdotool("windowfocus", "--sync", wait_for(lambda: xdotool(*search, check=False)))
        self.until("str(root.tk.call('focus')).endswith('.ent')")

    def choose_file(self, button, path):
        self.open_file_dialog(button)
        self.type(str(path))
        self.keys("Return")

    def drag(self, *cells):
        for at, cell in enumerate(cells):
            xdotool("mousemove", "--window", self.id, *self.ask(f"cell{cell}"))
            if at == 0:
                xdotool("mousedown", 1)
        xdotool("mouseup", 1)

    def threads_left(self):
        """The names of the threads that outlived the launcher."""
        return json.loads(self.process.stdout.readline())
