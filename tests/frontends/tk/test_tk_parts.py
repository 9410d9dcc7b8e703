"""The parts of the window that need no display."""

import ctypes
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from fifteen_frontends.common import screens
from third_party import Site
from windows import display


def test_a_damaged_picture_is_refused_before_any_window_opens(tmp_path):
    (tmp_path / "cat.png").write_text("miaow")
    done = Site(tmp_path).fifteen("play", "--ui", "tk", "--picture", tmp_path / "cat.png")
    assert done.returncode == 2
    assert done.stderr.startswith("error: cannot use the picture") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_without_xvfb_window_tests_skip_but_fail_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="need Xvfb") as raised:
        display()
    assert raised.type is outcome.Exception


@pytest.mark.parametrize(
    ("platform", "keysym", "number", "typed", "code", "state", "name"),
    [
        ("linux", "Cyrillic_er", 0x6D2, "\N{CYRILLIC SMALL LETTER ER}", 255, 0, "H"),
        ("linux", "Cyrillic_ya", 0x6D1, "", 52, 4, "Ctrl+Z"),
        ("linux", "hebrew_yod", 0xCE9, "", 43, 0, "H"),
        ("win32", "Greek_zeta", 0x7E6, "\x1a", 90, 4, "Ctrl+Z"),
        ("darwin", "U03B7", 0x10003B7, "", 4 << 24 | 0x3B7, 0, "H"),
        ("linux", "z", 0x7A, "z", 25, 0, "Z"),
        ("linux", "Left", 0xFF51, "", 113, 0, "Left"),
        ("linux", "=", 0x3D, "=", 21, 0, "+"),
    ],
)
def test_keys_have_one_name_in_every_layout_and_tk(
    monkeypatch, platform, keysym, number, typed, code, state, name
):
    pytest.importorskip("tkinter")
    from fifteen_frontends.tk.keys import key_name

    event = SimpleNamespace(keysym=keysym, keysym_num=number, char=typed, keycode=code, state=state)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert key_name(event) == name


def test_windows_is_asked_for_real_pixels(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "windll", system := mock.Mock(), raising=False)
        screens.use_real_density()
    system.shcore.SetProcessDpiAwareness.assert_called_once_with(1)


def test_every_icon_of_the_page_is_drawn_within_its_square():
    from fifteen_frontends.tk.icons import PATHS, icon_mask

    assert {"plus", "settings", "theme", "down", "s"} <= set(PATHS)
    for name in PATHS:
        left, top, right, bottom = icon_mask(name, 48).getbbox()
        assert 0 < left < 24 < right < 48 and 0 < top < 24 < bottom < 48, name
