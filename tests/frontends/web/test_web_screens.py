"""The screens around the game, in a real browser."""

import io
import re
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image

from browsers import DESKTOP, PHONE, SMALL_PHONE
from fifteen_frontends.common.art.colours import DARK, LIGHT
from fifteen_kit import read_archive, read_records
from stored import read_preferences
from waiting import wait_for
from web_server import serving

pytestmark = pytest.mark.slow

SCREENS = {
    "New game": "new",
    "Learn": "learn",
    "Enter board": "enter",
    "Picture": "picture",
    "Share": "share",
    "Records": "records",
    "Settings": "settings",
    "Keys": "keys",
}


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_screen_fits_and_names_its_controls(visit, device):
    player = visit(device=device)
    for name, screen in SCREENS.items():
        player.go(name, screen)
        assert player.page.evaluate("document.body.scrollWidth") == device["viewport"]["width"]
        roles = "button|switch|combobox|textbox|spinbutton|radio"
        assert not re.search(
            rf"(?m)- ({roles})( \[|:|$)", player.page.locator("body").aria_snapshot()
        )
        player.click("Back")
        player.is_on("play")


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    player = visit(color_scheme="dark")

    def background():
        return player.page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert background() == "rgb({}, {}, {})".format(*bytes.fromhex(DARK.window[1:]))
    player.click("Theme")
    player.until(lambda: background() == "rgb({}, {}, {})".format(*bytes.fromhex(LIGHT.window[1:])))
    assert read_preferences().theme == "light"


def test_a_beginner_passes_a_drill_by_the_tutor_s_words(visit):
    player = visit(device=PHONE)
    player.click("Teach me")
    player.sees("Lesson 1 of")
    player.click("Why?")
    player.click("How?")
    step = player.page.locator(".speech")
    while "Well done" not in step.inner_text():
        player.click("Which move?")
        player.sees(re.compile(r"^Slide \d"))
        tile, made = re.search(r"Slide (\d) \w+\.", step.inner_text())[1], player.game.cursor
        player.page.get_by_role("gridcell", name=tile).tap()
        player.until(
            lambda made=made: (
                player.game.cursor > made and not re.search(r"Slide \d \w+\.", step.inner_text())
            )
        )
    assert sum(read_preferences().drills_passed.values()) == 1


def test_a_hint_the_review_a_link_and_the_records(visit):
    player = visit("1 2 3/4 0 6/7 5 8", permissions=["clipboard-read"])
    player.press("e", "h")
    player.sees("Hint: slide 4 left")
    player.press("w", "n", "w")
    player.click("Perfect play")
    player.sees("50%")
    player.click("Try that moment again")
    player.sees("Try move 1 again")
    player.press("n")
    player.sees("Yes, 5 up")

    player.go("Share", "share")
    player.click("Copy: Link to the replay")
    link = player.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(
        f"http://{player.server.host}/#board=1,2,3/4,0,6/7,5,8&moves=RLUL&times=A"
    )
    player.open(link).sees("Back to my game")
    player.press("Home")
    player.sees_board("1 2 3/4 0 6/7 5 8")

    player.go("Records", "records")
    player.page.get_by_text("practice", exact=True).click()
    player.is_on("review")
    player.go("Records", "records")
    player.click("Delete")
    assert len(read_records()) == 1
    player.click("Delete it")
    player.sees("Games that you finish are listed here")


def test_an_entered_board_is_mended_and_solved_by_a_chosen_solver(visit):
    player = visit()
    player.go("Enter board", "enter")
    player.page.keyboard.type("123456870")
    player.sees("Not solvable")
    player.page.reload()
    player.click("Swap 7 and 8")
    player.sees("Already solved")
    player.page.keyboard.type("413026758")
    player.sees("Solvable")
    player.click("Solve it")
    player.click("More")
    player.page.get_by_label("Solver").select_option("bfs")
    player.sees("by breadth-first search")
    player.sees("5 moves, the shortest")
    player.click("To the end")
    player.click("Keep 5 moves in my game")
    player.sees("The computer solved it")


def test_an_uploaded_picture_covers_the_tiles_and_pasted_text_stays_text(visit, tmp_path):
    player = visit()
    Image.new("RGB", (90, 60), "#ff0000").save(tmp_path / "red.png")
    player.go("Picture", "picture")
    player.page.locator("#file").set_input_files(tmp_path / "red.png")
    player.page.wait_for_selector(".pictured")
    red, green, _ = Image.open(io.BytesIO(player.page.screenshot())).getpixel(player.middle(0, 0))[
        :3
    ]
    assert (red > 240, green < 15) == (True, True)

    player.open(f"http://{player.server.host}/#board=<i>,1,2,0").sees("'<i>' is not a tile")
    player.go("Share", "share")
    player.page.get_by_label("Paste a board").evaluate("box => { box.value = '1'.repeat(1e6) }")
    player.click("Open it")
    player.sees("That is too long: the limit is 1 MB.")


def is_in_sight(locator):
    box = locator.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= SMALL_PHONE["viewport"]["height"]


def test_what_matters_is_in_sight_on_a_small_phone(visit):
    player = visit(device=SMALL_PHONE)
    page = player.page
    player.press("v")
    player.sees("Move 1 of 2")
    assert is_in_sight(page.get_by_text("Move 1 of 2"))
    for button in page.locator(".player button").all():
        assert is_in_sight(button)
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 43

    player.press("KeyE", *"123456870")
    player.sees("Not solvable")
    assert is_in_sight(page.locator(".speech"))
    assert is_in_sight(page.locator(".keypad"))

    player.press("j", "ArrowDown", "Enter", "h", "h")
    player.sees("Which move?")
    assert is_in_sight(page.locator(".speech"))

    with serving("1 2/0 3") as stopped:
        player.open(stopped.address)
    player.sees("Offline")
    board = page.locator("#tray").bounding_box()
    assert page.get_by_text("Offline").bounding_box()["y"] > board["y"] + board["height"]


def test_a_double_tap_on_start_does_nothing_more_and_dates_are_the_device_s(visit):
    player = visit(timezone_id="Pacific/Kiritimati")
    player.press("ArrowUp", "ArrowLeft", "b")
    local = datetime.fromtimestamp(wait_for(read_records)[0].finished_at, UTC) + timedelta(hours=14)
    player.sees(f"{local:%Y-%m-%d %H:%M}")

    player.go("Learn", "learn")
    box = player.page.get_by_role("button", name="Start lesson").bounding_box()
    place = box["x"] + 60, box["y"] + 20
    # The page's clock is held, so that the taps are a double one however slow the machine is.
    player.page.evaluate("performance.now = (now => () => now)(performance.now()); 0")
    player.page.mouse.click(*place)
    player.is_on("tutor")
    assert player.page.evaluate("p => document.elementFromPoint(...p).innerText", place) == (
        "Play alone"
    )
    player.page.mouse.click(*place)
    player.press("h")
    player.sees("How?")


def test_the_focus_stays_with_the_tutor_s_button_and_returns_to_the_board(visit):
    player = visit()

    def focused():
        return player.page.evaluate("document.activeElement.id || document.activeElement.innerText")

    player.page.get_by_role("button", name="Teach me").press("Enter")
    player.until(lambda: focused() == "grid")
    player.sees("Why?")
    player.page.get_by_role("button", name="Why?").focus()
    player.press(*["Enter"] * 5)
    player.sees(re.compile(r"^Slide \d"))
    assert focused() == "Which move?"

    player.press(player.game.board.legal_moves()[0].direction)
    player.page.get_by_role("button", name="Play alone").press("Enter")
    player.until(lambda: focused() == "Keep my game")
    player.press("Enter")
    player.until(lambda: focused() == "grid")
    assert player.game.cursor == 1


def test_a_ghost_fits_a_small_phone_and_outlasts_a_reload(visit):
    player = visit(device=SMALL_PHONE)
    player.open(f"http://{player.server.host}/#board=1,2,3/4,0,6/7,5,8&moves=UL&times=AjQ")
    player.click("Race this")
    player.sees("Beat 0:00.250")
    player.press("e")
    player.sees("The ghost finished")
    player.page.reload()
    player.sees("The ghost finished")
    assert player.page.locator(".ghost i").all_inner_texts() == [*"12345678", ""]
    boxes = [player.page.locator(each).bounding_box() for each in (".ghost", "#grid", "#bar")]
    assert all(box["x"] + box["width"] <= 375 and box["y"] + box["height"] <= 553 for box in boxes)


def test_a_file_longer_than_a_message_is_imported_and_a_backup_is_saved(visit, tmp_path):
    (file := tmp_path / "times.txt").write_text(
        f"{'=' * 99:<1200000}\nTime List:\n1. 5.21  D3 R3 U"
    )
    player = visit()
    player.go("Records", "records")
    player.click("Import, export")
    with player.page.expect_file_chooser() as chooser:
        player.click("Import a file...")
    chooser.value.set_files(file)
    player.sees("Imported 1 game.")
    with player.page.expect_download() as download:
        player.click("Export a backup")
    [record] = read_archive(download.value.path().read_bytes()).games
    assert (record.source, record.seconds) == ("csTimer", 5.21)
