"""Whichever command meets a plugin's fault names the plugin, and shows no traceback."""

import pytest

from solving import TWO
from third_party import Site

PLUGIN = """
import asyncio, time, typer

def bad_bound(puzzle, control):
    raise GaveUpError("no luck", "many")

def bad_progress(puzzle, control):
    control.progress(Progress("Searching", "many"))

def cancelled(game):
    raise asyncio.CancelledError

def bad_hint(size: "Missing"):
    pass

def refuses(context: typer.Context):
    context.fail("not like this")

group = typer.Typer()
group.command("inner")(lambda: 1 / 0)

@hookimpl
def fifteen_add_solvers(register):
    register("hangs", lambda puzzle, control: time.sleep(600))
    register("bad-bound", bad_bound)
    register("bad-progress", bad_progress)

@hookimpl
def fifteen_add_frontends(register):
    register("cancelled", cancelled)

@hookimpl
def fifteen_add_commands(register):
    register("group", group)
    register("bad-hint", bad_hint)
    register("refuses", refuses)
"""


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["render", TWO, "-o", "a.gif", "--solver", "hangs", "--timeout", 0.1], 3, "rogue ignored"),
        (["solve", TWO, "--solver", "bad-bound"], 4, "'bad-bound' from rogue crashed"),
        (["solve", TWO, "--solver", "bad-progress"], 4, "'bad-progress' from rogue crashed"),
        (["play", TWO, "--ui", "cancelled"], 4, "'cancelled' from rogue crashed"),
        (["group", "inner"], 4, "'group' from rogue crashed: ZeroDivisionError"),
        (["bad-hint"], 4, "'bad-hint' from rogue crashed: NameError"),
        (["refuses"], 2, "Error: not like this"),
    ],
)
def test_the_fault_is_reported(words, code, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site = Site(tmp_path)
    site.install("rogue", PLUGIN)
    done = site.fifteen(*words)
    assert done.returncode == code
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_file_left_open_is_still_flushed(tmp_path):
    log = tmp_path / "log"
    source = f"""
        log = open({str(log)!r}, "w")

        @hookimpl
        def fifteen_add_commands(register):
            register("write", lambda: log.write("kept"))
    """
    site = Site(tmp_path)
    site.install("careless", source)
    assert site.fifteen("write").returncode == 0
    assert log.read_text() == "kept"
