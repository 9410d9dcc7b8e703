"""What only the exported site has to get right: its start, its storage and its updates."""

import json
import shutil
from contextlib import closing, suppress

import pytest

import browsers
import webdrivers
from fifteen_core import Board, Puzzle, solve
from fifteen_kit import read_records
from in_process import fifteen
from static_site import SUB_PATH, wait_until_ready

pytestmark = pytest.mark.slow


@pytest.fixture
def open_tab(browser, host):
    """Opens the site in another tab of one browser."""
    players = []

    def open_tab():
        players.append(browsers.Player(context, host))
        return players[-1].open()

    with closing(browser.new_context(**browsers.SMALL_PHONE)) as context:
        yield open_tab
    assert [fault for player in players for fault in player.faults] == []


def way_home(player):
    return [move.direction for move in solve(Puzzle(player.board), "fast").moves]


def seconds_of(timer):
    minutes, seconds = timer.split(":")
    return 60 * int(minutes) + float(seconds)


def backup_of(player, path):
    player.run("location.hash = 'transfer'")
    with player.page.expect_download() as download:
        player.click("Export a backup")
    download.value.save_as(path)
    return json.loads(path.read_text())


def test_a_game_before_python_is_up_counts_and_goes_to_the_desktop_and_back(
    open_tab, host, tmp_path
):
    host.python_may_come.clear()
    player = open_tab()
    ways = way_home(player)
    player.press(*ways[:10], "h")
    player.sees("still loading")
    player.sees("Downloading")
    player.reload()
    player.is_on("play")
    player.press(*ways[10:])
    player.sees_board(Puzzle.random(4).goal)
    shown = seconds_of(player.text("[role=timer]"))
    host.python_may_come.set()
    player.is_on("review")
    backup_of(player, file := tmp_path / "backup.json")
    assert not [path for path in host.requested if "numpy" in path]

    assert fifteen("records", "--import", file).returncode == 0
    [record] = read_records()
    assert (record.moves, record.sets_bests) == (len(ways), True)
    assert record.seconds == pytest.approx(shown, abs=0.002)
    assert fifteen("records", "--export", tmp_path / "back.json").returncode == 0
    player.give_file(tmp_path / "back.json")
    player.sees("Nothing is new")
    assert len(backup_of(player, tmp_path / "again.json")["records"]) == 1


def test_two_tabs_a_killed_one_and_a_new_export_lose_nothing(open_tab, host, tmp_path):
    first = open_tab()
    wait_until_ready(first)
    first.press(*way_home(first)[:3], "t")
    first.until(lambda: first.run("document.documentElement.style.colorScheme") == "dark")
    board = first.board

    second = open_tab()
    wait_until_ready(second)
    assert second.run("document.documentElement.style.colorScheme") == "dark"
    second.run("location.hash = 'board=1,2/0,3'")
    second.sees_board(Board.parse("1 2/0 3"))
    second.press("w", "b")
    second.click("Unfinished")
    second.sees("No game is unfinished")
    first.press("b")
    first.sees("2x2")
    with suppress(Exception):
        first.page.goto("chrome://crash")
    first.page.close()

    site = host.folder / SUB_PATH
    [old] = site.glob("game-*")
    new = old.rename(site / "game-0123456789ab")
    for index in (site / "index.html", new / "index.html"):
        index.write_text(index.read_text().replace(old.name, new.name))
    second.page.close()
    host.requested.clear()
    third = open_tab()
    wait_until_ready(third)
    assert third.run("caches.keys()") == [f"{host.address}{new.name}/"]
    assert not [path for path in host.requested if f"{SUB_PATH}python-" in path]
    third.page.close()

    host.close()
    shutil.rmtree(site)
    offline = open_tab()
    offline.click("Resume")
    offline.sees_board(board)
    assert len(backup_of(offline, tmp_path / "backup.json")["records"]) == 1
    session = offline.page.context.new_cdp_session(offline.page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_refused_storage_is_said_and_play_goes_on(host):
    player = webdrivers.Player(lambda: webdrivers.firefox(**{"network.cookie.cookieBehavior": 2}))
    with player.driver:
        player.open(host.address)
        player.sees("This browser refuses to store anything")
        player.run("location.hash = 'board=1,2,3/4,0,6/7,5,8'")
        player.sees_board("1 2 3/4 0 6/7 5 8")
        player.press("h")
        player.sees("Hint: slide 5 up")


def test_a_full_quota_is_said_and_the_game_is_stored_once_there_is_room(browser, host):
    with closing(browser.new_context(**browsers.SMALL_PHONE)) as context:
        player = browsers.Player(context, host)
        storage = context.new_cdp_session(player.page)
        site = {"origin": host.address.removesuffix(f"/{SUB_PATH}")}
        storage.send("Storage.overrideQuotaForOrigin", site | {"quotaSize": 1})
        ways = way_home(player.open())
        player.press(ways[0])
        player.sees("This browser has no room left")
        storage.send("Storage.overrideQuotaForOrigin", site)
        player.press(ways[1])
        player.until(lambda: not player.text("#notices"))
        board = player.board
        player.page.close()
        later = browsers.Player(context, host).open()
        later.click("Resume")
        later.sees_board(board)
