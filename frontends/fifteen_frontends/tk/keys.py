"""Names Tk's key presses as the app does."""

import sys
import tkinter as tk
from tkinter import ttk

from fifteen_frontends.common.keyboards import KEY_NAMES, letter_for_character, letter_for_code
from fifteen_frontends.tk.controls import Radio

_SHIFT, _CONTROL, _COMMAND = 0x1, 0x4, 0x8
_KEY_NAMES = KEY_NAMES | {
    "Return": "Enter",
    "Escape": "Esc",
    "Prior": "PageUp",
    "Next": "PageDown",
    "space": "Space",
    "BackSpace": "Backspace",
    "question": "?",
    **dict.fromkeys(("plus", "equal", "Add"), "+"),
    **dict.fromkeys(("minus", "Subtract"), "-"),
}
# Keysyms past Latin-1 that are characters. Function keys lie between the two ranges.
_OTHER_SCRIPTS, _AS_UNICODE = range(0x100, 0xFD00), range(0x1000100, 0x1110000)
_MODIFIERS = "Shift", "Control", "Alt", "Meta", "Super", "Caps", "Num", "ISO", "Win"


def key_name(event: "tk.Event[tk.Misc]") -> str:
    """Such as `H`, `Left`, `Shift+Left` or `Ctrl+Z`. Empty for a modifier on its own."""
    if event.keysym.startswith(_MODIFIERS):
        return ""
    name = _KEY_NAMES.get(keysym := event.keysym.removeprefix("KP_"), keysym)
    if event.keysym_num in _OTHER_SCRIPTS or event.keysym_num in _AS_UNICODE:
        name = (
            letter_for_character(event.char) or letter_for_code(event.keycode, sys.platform) or name
        )
    state = event.state if isinstance(event.state, int) else 0
    control = state & (_CONTROL | _COMMAND if sys.platform == "darwin" else _CONTROL)
    if len(name) == 1:
        name = name.upper()
    if state & _SHIFT and (control or name in ("Left", "Right", "Up", "Down")):
        name = f"Shift+{name}"
    return f"Ctrl+{name}" if control else name


def belongs_to(focus: object, key: str) -> bool:
    """Whether the widget that has the keyboard uses this key itself."""
    if isinstance(focus, ttk.Combobox):
        return key == "Down"
    if isinstance(focus, ttk.Entry):
        return key not in ("Enter", "Esc", "Ctrl+Q")
    if isinstance(focus, Radio):
        return key in ("Space", "Up", "Down")
    return key == "Space" and isinstance(focus, ttk.Button)
