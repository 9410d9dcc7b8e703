"""Files that a command is to write."""

import os
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any

from fifteen_core import FifteenError, UnsupportedError, crash_error
from fifteen_frontends.common import console


class OutputError(FifteenError):
    """Writing there would fail, or destroy something."""


def check_writable(path: Path) -> None:
    """Fail before the search, not after it."""
    if path.is_dir():
        raise OutputError(f"{path} is a folder, not a file")
    if not path.parent.is_dir():
        raise OutputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise OutputError(f"cannot write {path}: permission denied")


def check_ending(option: str, path: Path, *endings: str) -> str:
    """The file's ending in lower case, if it is one of these and the file can be written."""
    if (ending := path.suffix.lower()) not in endings:
        listed = " or ".join(filter(None, [", ".join(endings[:-1]), endings[-1]]))
        raise OutputError(f"{option} must end in {listed}, which {path} does not")
    check_writable(path)
    return ending


def save(path: Path, content: bytes) -> None:
    from fifteen_kit import write_whole

    write_whole(path, content)
    console.note(f"Wrote {path}")


def plotter(path: Path, drawing: str) -> Callable[[Any], None]:
    """Saves the figure that this function of `plots` draws. What would stop it is refused now."""
    ending = check_ending("--plot", path, ".png", ".svg", ".pdf")
    try:
        draw = getattr(import_module("fifteen_frontends.cli.reports.plots"), drawing)
    except ImportError as error:
        if isinstance(failure := crash_error("matplotlib", error), MemoryError):
            raise failure from error
        raise UnsupportedError("--plot needs matplotlib: pip install matplotlib") from None

    def save_plot(results: Any) -> None:
        draw(results).savefig(content := BytesIO(), format=ending[1:])
        save(path, content.getvalue())

    return save_plot
