"""The table of actions and keys, and what a frontend may send."""

import random
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from fifteen_frontends.app import Host, parts
from fifteen_frontends.app.screens import SCREENS
from fifteen_frontends.tk.icons import icon_mask
from screens import NEAR


def rebind(user, command, key):
    user.keys("F2").app.run("await_key", command)
    return user.keys(key)


def test_no_screen_gives_one_key_two_jobs_at_once(start):
    user = start()
    for kind in SCREENS:
        screen = kind(user.app.screen.context)
        own = [b for b in screen.bindings() if screen.actions.get(b.action.name) is b.action]
        counts = Counter(b.key for b in own if b.action.when(user.app.state))
        assert [key for key, count in counts.items() if count > 1] == []


def test_a_frontend_is_offered_only_the_keys_and_actions_that_it_has(start):
    zooms = []
    user = start(host=Host(own={"zoom": lambda: zooms.append(1)}, reserved_keys=["Ctrl+R"]))
    assert user.part(parts.Button, "Restart").key == "Backspace"
    user.keys("Z", "?")
    assert zooms == [1]
    assert "Zoom" in user.text
    assert not {"Quit", "Picture", "Ctrl+R"} & set(user.text.split("\n"))


def test_a_free_key_is_taken_at_once(start):
    user = rebind(start(), "left", "semicolon").keys("Esc", "semicolon")
    assert user.game.cursor == 1
    assert user.view.scene.move_keys["semicolon"] == "w"


@pytest.mark.parametrize(
    ("key", "rival"), [("L", "Live distance"), ("N", "New game"), ("U", "Undo"), ("Space", "Pause")]
)
def test_a_key_is_taken_from_another_command_only_after_a_question(start, key, rival):
    user = rebind(start(), "hint", key)
    assert user.view.question.headline == f"{key} is the key for {rival}"
    assert user.app.state.preferences.keys["hint"] == "H"
    user.click("Take it").keys("Esc")
    assert user.view.keys[key] == "hint"
    assert [part.label for part in user.parts() if getattr(part, "key", "") == key] == ["Hint"]


@pytest.mark.parametrize("key", ["F5", "F11", "F12", "Ctrl+W", "Ctrl+Q", "Left", "Shift+Up"])
def test_a_key_that_a_browser_or_the_board_needs_is_refused(start, key):
    user = rebind(start(), "hint", key)
    assert user.app.take_notices() == [
        f"{key} cannot be given another job. Press another key, or Esc."
    ]
    assert user.view.awaits_key
    assert user.app.state.preferences.keys["hint"] == "H"


def test_wrong_names_and_values_get_a_notice_and_a_late_action_nothing(start):
    user = start()
    for command in (["nonsense"], ["move", "a", 1], ["push"], ["show", "tutor"], ["clear"]):
        user.app.run(*command)
    assert user.app.take_notices() == [
        "There is no action 'nonsense'.",
        "The action move does not take those values.",
        "The action push does not take those values.",
        "There is no screen 'tutor'.",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_any_keys_and_clicks_leave_a_view_whose_actions_exist(start, seed):
    user, chance, seen = start(NEAR), random.Random(seed), set()
    for _ in range(400):
        view = user.view
        seen.add(view.screen)
        commands = [(p.action, *p.values) for p in user.parts(parts.Button | parts.Switch)]
        commands += [
            (row.action, row.value)
            for table in user.parts(parts.Table)
            for row in table.rows[:2]
            if row.action
        ]
        if chance.random() < 0.5:
            user.app.run(*chance.choice(commands))
        else:
            user.keys(chance.choice(sorted(view.keys.keys() - set("456"))))
        assert not [text for text in user.app.take_notices() if "action" in text]
    assert len(seen) >= 7


def test_keys_settings_and_lessons_reach_another_window_that_is_open(start):
    first, second = start(), start()
    rebind(first, "hint", "1").choose("Theme", "Dark")
    rebind(second, "undo", "2").keys("J")
    first.keys("J").click("Start lesson").finish()
    second.sees("1/2")
    for user in (first.keys("F2"), second.keys("F2")):
        keys = dict(user.part(parts.Table, "Keys: choose one to change it").texts())
        assert (keys["Hint"], keys["Undo"], user.view.theme) == ("1", "2", "dark")


def test_each_tool_s_key_opens_its_screen_from_the_game(start):
    user = start()
    for tool in user.view.tools:
        if tool.action.startswith("open_"):
            assert f"open_{user.keys('Esc', tool.key).view.screen}" == tool.action


def test_the_window_and_the_page_both_have_every_icon(start):
    user = start(host=Host(own={"choose_picture": print}))
    screens = user.app.screen.context.screens.values()
    wanted = {binding.action.icon for screen in screens for binding in screen.bindings()} - {""}
    script = (files("fifteen_frontends.web") / "page/icons.js").read_text()
    assert wanted <= set(re.findall(r"(?m)^  (\w+): ", script))
    assert all(icon_mask(name, 16).getbbox() for name in wanted)


def test_the_manual_s_new_screen_works(start, monkeypatch):
    pages = "".join(p.read_text("utf-8") for p in Path(__file__).parents[3].glob("docs/*.md"))
    exec(re.search(r"(?s)facts\.py`:\s+```py\n(.*?)```", pages)[1], module := {})
    monkeypatch.setattr("fifteen_frontends.app.app.SCREENS", (*SCREENS, module["Facts"]))
    assert "3 tiles" in start().keys("F3").text
    user = start(NEAR)
    assert "Smaller" in user.keys("?").text
    user.click("Facts").keys("-").click("Deal 4x4")
    assert user.view.title == "Fifteen - 4x4"
