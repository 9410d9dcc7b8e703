"""The launcher. It imports only the subcommand that was asked for, to start fast."""

import atexit
import gc
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from fifteen_core import FifteenError, __version__, crash_error, plugins
from fifteen_frontends.cli import streams
from fifteen_frontends.cli.quick_values import QuickCommand, quickened
from fifteen_frontends.common import console
from fifteen_frontends.common.exits import exit_code

COMMANDS = {
    "solve": "Solve a board, or a file of boards.",
    "label": "Give boards their distances and best first moves.",
    "play": "Play in a window, a browser or the terminal.",
    "scramble": "Print solvable boards, or a task set.",
    "check": "Explain a board, and grade moves or replies.",
    "compare": "Race solvers on the same boards.",
    "grade": "Mark heuristics written in Python.",
    "render": "Draw a board, or animate its solution.",
    "records": "Show best results and averages.",
    "export-graphics": "Write the graphics.py game as a zip.",
    "export-web": "Write the game as a static site.",
    "plugins": "List the solvers and frontends.",
}


def _summaries() -> dict[str, str]:
    added = {name: command.summary for name, command in plugins().commands.items()}
    return {**COMMANDS, **added, **COMMANDS}


def _command(name: str) -> Any:
    if name not in COMMANDS:
        from fifteen_frontends.cli.plugin_commands import guarded_command

        return guarded_command(plugins().commands[name], _build)
    module = import_module(f"fifteen_frontends.cli.commands.{name.replace('-', '_')}")
    return _build(name, module.command)


def _build(name: str, function: Callable[..., object]) -> Any:
    holder = typer.Typer(rich_markup_mode=None, add_completion=False)
    if isinstance(function, typer.Typer):
        holder.add_typer(function, name=name)
    else:
        holder.command(name, cls=QuickCommand, **getattr(function, "settings", {}))(function)
    return typer.main.get_group(holder).commands[name]


class _LazyGroup(TyperGroup):
    """Lists stand-ins that hold a summary alone, and builds a real command once it is chosen."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, summary in _summaries().items():
            self.add_command(TyperCommand(name, short_help=console.plain(summary)))

    def get_params(self, ctx: Any) -> list[Any]:
        return quickened(super().get_params(ctx))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, None if name is None else _command(name), rest


app = typer.Typer(
    cls=_LazyGroup,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"fifteen {__version__}")
        raise typer.Exit


@app.callback()
def _launch(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play sliding puzzles, and find their shortest solutions."""
    if context.invoked_subcommand != "plugins":
        for problem in plugins().problems:
            console.warn(f"plugin {problem.plugin} from {problem.package}: {problem.message}")


def main() -> None:
    streams.prepare()
    console.shorten_library_warnings()
    code = _run()
    streams.finish()
    _skip_last_collection()
    sys.exit(code)


def _skip_last_collection() -> None:
    """Skip the last garbage collection, which is a quarter of a short run.

    Another package may count on it to flush a file that it left open.
    """
    found = plugins()
    kinds = found.solvers, found.frontends, found.heuristics, found.commands
    if all(entry.built_in for entries in kinds for entry in entries.values()):
        atexit.register(gc.freeze)


def _run() -> str | int | None:
    try:
        app(prog_name="fifteen")
    except SystemExit as leaving:
        # typer and rich answer a closed pipe by exiting with 1, which here means unsolvable.
        return 0 if streams.reader_has_left(leaving.__context__) else leaving.code
    except Exception as error:
        return 0 if streams.reader_has_left(error) else _report(error)
    return 0


def _report(error: Exception) -> int:
    """Returns the exit code. A fault of our own is raised again, for its traceback."""
    if not isinstance(error, FifteenError):
        if isinstance(failure := crash_error("fifteen", error), MemoryError):
            error = failure
        elif not isinstance(error, OSError):
            raise error
    console.error(error)
    return exit_code(error)
