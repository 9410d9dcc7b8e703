import shutil
from contextlib import ExitStack

import pytest

import browsers
from fifteen_frontends.web import lobby
from in_process import fifteen
from static_site import SUB_PATH, StaticHost
from waiting import PATIENCE
from web_server import serving


@pytest.fixture
def serve():
    """Starts a server whose first tab gets this board."""
    with ExitStack() as servers:
        yield lambda board="1 2 3/4 0 6/7 5 8", **options: servers.enter_context(
            serving(board, **options)
        )


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A host's folder, with the site under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    done = fifteen("export-web", root / SUB_PATH)
    if "cannot download" in done.stderr or "npm is needed" in done.stderr:
        browsers.lacking(f"Pyodide ({done.stderr.strip()})")
    assert done.returncode == 0, done.stderr
    return root


@pytest.fixture
def host(exported, tmp_path):
    """Serves a copy of the site."""
    with StaticHost(shutil.copytree(exported, tmp_path / "host")) as host:
        yield host


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        browsers.lacking("Playwright")
    with sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture
def visit(browser, serve, monkeypatch):
    """Opens a page on a new server. No page may fail, break its policy or reach another host."""
    # On a busy machine a reload can take so long that the server would pause the game.
    monkeypatch.setattr(lobby, "_RELOAD_SECONDS", PATIENCE)
    players = []

    def visit(*board, device=browsers.DESKTOP, prepare=None, **options):
        players.append(browsers.Player(browser.new_context(**device, **options), serve(*board)))
        if prepare:
            prepare(players[-1].page)
        return players[-1].open()

    yield visit
    for player in players:
        player.page.context.close()
        assert player.faults == []
