"""Gives each key one name in every frontend, even where the keyboard's layout is not Latin."""

KEY_NAMES = {
    " ": "Space",
    "=": "+",
    ",": "comma",
    ".": "period",
    "/": "slash",
    ";": "semicolon",
    "'": "apostrophe",
    "[": "bracketleft",
    "]": "bracketright",
    "\\": "backslash",
    "`": "grave",
    "*": "asterisk",
}
"""The keys that are not named by the character that they type."""
_LETTER_KEYS = "qwertyuiopasdfghjklzxcvbnm"
# What those keys type in the Russian, Ukrainian and Greek layouts.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "йцукенгшщзфівапролдячсмить",
    "qςερτυθιοπασδφγηξκλζχψωβνμ",  # noqa: RUF001
)
_BY_CHARACTER = {
    typed: letter for layout in _LAYOUTS for typed, letter in zip(layout, _LETTER_KEYS, strict=True)
}
_X11_CODES = [*range(24, 34), *range(38, 47), *range(52, 59)]
_MAC_CODES = (
    12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 0, 1, 2, 3, 5, 4, 38, 40, 37, 6, 7, 8, 9, 11, 45, 46
)  # fmt: skip


def letter_for_character(typed: str) -> str | None:
    """The Latin letter on the key that typed this. A terminal tells nothing else about the key."""
    return _BY_CHARACTER.get(typed.lower())


def letter_for_code(code: int, platform: str) -> str | None:
    """The Latin letter on the key with this Tk keycode, in any layout."""
    if platform == "win32":
        codes = [ord(letter.upper()) for letter in _LETTER_KEYS]
    elif platform == "darwin":
        codes, code = list(_MAC_CODES), code >> 24 & 0xFF
    else:
        codes = _X11_CODES
    return dict(zip(codes, _LETTER_KEYS, strict=True)).get(code)
