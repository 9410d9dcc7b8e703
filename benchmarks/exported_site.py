"""Measures an exported site in Chromium, with Playwright: python exported_site.py FOLDER IMAGE"""

import pickle
import re
import shutil
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import psutil
from playwright.sync_api import sync_playwright

from fifteen_core import Control, Puzzle, solve
from fifteen_kit import link_to

BOARDS, REPEATS = 100, 5
ARROWS = {"n": "ArrowUp", "s": "ArrowDown", "e": "ArrowRight", "w": "ArrowLeft"}
NOTE_FIRST_BOARD = """new MutationObserver(() => {
    if (document.querySelector("#grid .tile")) window.boardAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
SHOWS_TILES = """tiles => String(tiles) == [...document.querySelectorAll("#grid [role=gridcell]")]
    .map(cell => Number(cell.dataset.text))"""
# The site's own worker, with the tables that the game has built. It gives each call's last message.
SEARCH = """async calls => {
    const site = JSON.parse(document.getElementById("site").textContent);
    const address = path => new URL(path, location.href).href;
    const { Indexed } = await import(address(`${site.game}site/indexed-worker.js`));
    const worker = new Worker(`${site.game}site/search-worker.js`, { type: "module" });
    worker.postMessage({ site, blobs: await new Indexed("fifteen cache").read(), lock: "own" });
    const answers = [];
    for (const [at, call] of calls.entries()) {
        worker.postMessage({ call: new Uint8Array(call), photos: new Map() });
        await new Promise(done => worker.onmessage = ({ data }) =>
            data.message ? answers[at] = [...data.message] : data.isFinished && done());
    }
    return answers;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def renderers():
    """One of these processes runs the page and its workers."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--type=renderer" in " ".join(child.cmdline()):
                yield child


def measure(page, label, is_done):
    """The private memory leaves out the browser's own code, which all its tabs share."""
    before = {each: sum(each.cpu_times()[:2]) for each in renderers()}
    began, cpu, peak = time.monotonic(), 0, (0, 0)
    while not (peak[0] and is_done()):
        page.wait_for_timeout(50)
        for process in before:
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_info()
                peak = max(peak, (memory.rss - memory.shared, memory.rss))
                cpu = max(cpu, sum(process.cpu_times()[:2]) - before[process])
    times = f"{cpu:.1f} s of CPU, {time.monotonic() - began:.1f} s in all"
    print(f"{label}: {times}, {peak[0] / 1e6:.0f} MB private of {peak[1] / 1e6:.0f} MB resident")


def solve_image(page, path):
    page.locator("#file").set_input_files(path)
    button = page.get_by_role("button", name="Solve it")
    measure(page, "Reading an image", lambda: button.count() and button.is_enabled())
    button.click()
    measure(page, "Solving it", lambda: "Slide 1 of" in page.inner_text("main"))
    page.get_by_text("Fewest slides").click()
    measure(page, "Solving it in slides", lambda: "fewest slides." in page.inner_text("main"))


def start(page, puzzle):
    page.evaluate("link => { location.hash = link }", link_to(puzzle))
    page.wait_for_function(SHOWS_TILES, arg=list(puzzle.start.tiles))


def review(page):
    start(page, puzzle := Puzzle.random(4, seed=1))
    for move in solve(puzzle, "fast").moves:
        page.keyboard.press(ARROWS[move.direction])
    page.get_by_text("Perfect play").click()
    measure(page, "A review", lambda: re.search(r"Efficiency\s+\d", page.inner_text("#panel")))


def solve_large(page):
    start(page, Puzzle.random(10, seed=1))
    page.keyboard.press("v")
    measure(page, "Solving a 10x10", lambda: "moves, not" in page.inner_text("main"))


def visit(page, label, address):
    page.goto(address)
    board = page.wait_for_function("window.boardAt").json_value()
    print(f"{label}, a board: {board / 1000:.2f} s in all")
    measure(page, f"{label}, the rest", lambda: not page.inner_text("#loading"))
    page.keyboard.press("h")
    measure(page, f"{label}, a hint", lambda: "Hint: " in page.inner_text("#panel"))


def compare_searches(page):
    """The least of several times for each board, which leaves out the machine's other work."""
    generator, control = Random(1), Control(memory_limit=65_000_000)
    puzzles = [Puzzle.random(4, seed=generator) for _ in range(BOARDS)] * REPEATS
    calls = [list(pickle.dumps((solve, [puzzle, "ida", control]))) for puzzle in puzzles]
    on_site = [pickle.loads(bytes(answer))[1][0] for answer in page.evaluate(SEARCH, calls)]
    native = [solve(puzzle, "ida", control) for puzzle in puzzles]
    assert [each.nodes for each in on_site] == [each.nodes for each in native]
    for label, solutions in (("on the site", on_site), ("native", native)):
        least = [min(each.seconds for each in solutions[at::BOARDS]) for at in range(BOARDS)]
        print(f"A random 4x4, {label}: {1000 * sum(least) / BOARDS:.2f} ms")


def main(folder, image):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        context = browser.new_context(bypass_csp=True)
        context.set_default_timeout(300_000)
        context.add_init_script(NOTE_FIRST_BOARD)
        for label in ("First visit", "Next visit"):
            for old in context.pages:
                old.close()
            visit(page := context.new_page(), label, f"http://127.0.0.1:{server.server_port}/")
        review(page)
        solve_large(page)
        solve_image(page, image)
        compare_searches(page)


if __name__ == "__main__":
    main(*sys.argv[1:])
