"""`fifteen play`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import typer

from fifteen_core import Game, Metric, UnsupportedError, plugins
from fifteen_frontends.cli import options, sources
from fifteen_frontends.cli.parameters import flag, option
from fifteen_frontends.cli.plugin_commands import running
from fifteen_frontends.common import console, screens
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.plugin import SUMMARIES
from fifteen_kit import FileStore, StorageError, deal
from fifteen_kit.play.dealer import start_dealt, start_round
from fifteen_kit.play.dealing.deal import deal_board, distance_of
from fifteen_kit.play.recorder import Recorder
from fifteen_kit.storage.kinds import GameKind, Level, Mode, as_difficulty, as_mode
from fifteen_kit.storage.preferences import Preferences, SharedPreferences
from fifteen_kit.storage.rounds import Round

_WITH_SETTINGS = ("tk", "terminal", "web")
"""The frontends in which a player chooses a game. The others may be driven by a script."""


@sources.takes_board
def command(
    context: typer.Context,
    boards: sources.BoardInput,
    ui: str | None = option(
        "--ui NAME",
        "tk, web, terminal, graphics, text, or a plugin's. By default, the best that runs.",
        autocompletion=lambda: list(plugins().frontends),
    ),
    seed: int | None = options.SEED,
    distance: int | None = option(
        "--distance N", "Deal a board whose shortest solution is exactly N moves."
    ),
    picture: Path | None = option(
        "--picture FILE", "Cut tiles from a picture.", exists=True, dir_okay=False
    ),
    resume: bool = flag("--resume", "Carry on the last unfinished game."),
    mode: str | None = option(
        "--mode MODE",
        "classic, learn, fewest, blind, relay, marathon or daily.",
        autocompletion=lambda: list(Mode),
    ),
    difficulty: str | None = option(
        "--difficulty LEVEL",
        "easy, medium, random or hardest. Each has its own bests.",
        autocompletion=lambda: list(Level),
    ),
    metric: Metric | None = option(
        "--metric", "What to count and score. A slide is tiles of one line that move together."
    ),
    port: int | None = option("--port N", "For --ui web. 0 picks a free port.", min=0, max=65535),
    host: str | None = option(
        "--host ADDRESS",
        "For --ui web: listen here, such as 0.0.0.0 for a phone on a network that you trust.",
    ),
    no_browser: bool = flag("--no-browser", "For --ui web: only print the address."),
) -> None:
    """Play a random board, or the one given. The game is saved as it goes."""
    goal, size = boards.goal, boards.size
    is_given, is_ordered = boards.is_named, seed is not None or distance is not None
    if resume and (is_given or is_ordered or goal or size or mode or difficulty):
        context.fail("--resume takes no board, nor any option that chooses one or its mode.")
    if is_given and (is_ordered or difficulty):
        context.fail("--seed, --distance and --difficulty cannot go with a given board.")
    if difficulty and distance is not None:
        context.fail("Give --difficulty or --distance, not both.")
    if mode and not as_mode(mode).has_levels and (is_given or is_ordered):
        context.fail(f"--mode {mode} deals its own boards: give no board, --seed or --distance.")
    name = plugins().frontends[ui or ("tk" if screens.has_display() else _windowless())].name
    if picture and name not in ("tk", "web") and name in SUMMARIES:
        console.warn(f"--ui {name} shows no picture; --ui tk does")
    asked = {"port": port, "host": host, "no_browser": no_browser or None}
    serving = {key: value for key, value in asked.items() if value is not None}
    if serving and name != "web" and name in SUMMARIES:
        context.fail(f"--port, --host and --no-browser go with --ui web, not with --ui {name}.")
    if name == "graphics" and (metric or as_mode(mode or Mode.CLASSIC) is not Mode.CLASSIC):
        raise UnsupportedError("--ui graphics has no modes or --metric; the other frontends do")

    game = Game(options={"picture": picture and picture.absolute(), **serving})
    if metric:
        game.options["metric"] = metric
    is_remembered = name in _WITH_SETTINGS and not (is_given or is_ordered or mode)
    with Recorder(game, FileStore(), console.warn) as recorder:
        usual = SharedPreferences(recorder.store).current if is_remembered else Preferences()
        kind = as_mode(mode or usual.mode)
        if resume:
            _resume_latest(recorder)
        elif is_given:
            puzzle = boards.puzzle()
            start_round(game, puzzle, Round(GameKind.of(puzzle, mode=kind)))
        elif size or goal or difficulty or is_ordered:
            level = as_difficulty(difficulty or Level.RANDOM) if distance is None else distance
            example = deal(size or (None if goal else usual.size), goal=goal)
            kind = kind if mode or kind.has_levels else Mode.CLASSIC
            _deal(recorder, GameKind.of(example, level, kind), seed, goal)
        else:
            _deal(recorder, replace(usual.kind, mode=kind))
        if not game.puzzle.solvable:
            console.warn(game.puzzle.explain())
        try:
            _launch(name, game)
        except UnsupportedError as error:
            if ui or picture or name != "tk":
                raise
            console.warn(error)
            _launch(_windowless(), game)


def _windowless() -> str:
    return "terminal" if screens.has_terminal() else "text"


def _resume_latest(recorder: Recorder) -> None:
    for unfinished in recorder.saves.unfinished():
        with suppress(StorageError):
            return recorder.resume(unfinished.id)
    raise UnsupportedError("there is no unfinished game to resume, but for any that is open")


def _deal(
    recorder: Recorder, settings: GameKind, seed: int | None = None, goal: str | None = None
) -> None:
    with ProgressDisplay() as display:
        control = display.control()
        if seed is None:
            start_dealt(recorder, deal_board(settings, control=control), settings)
        else:
            distance = distance_of(settings.difficulty, deal(settings.size, goal=goal), control)
            puzzle = deal(settings.size, goal=goal, seed=seed, distance=distance, control=control)
            start_round(recorder.game, puzzle, Round(settings))


def _launch(name: str, game: Game) -> None:
    frontend = plugins().frontends[name]
    with running(frontend):
        frontend.function(game)
