"""`fifteen export-web`."""

from pathlib import Path

import typer

from fifteen_frontends.cli.parameters import option
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.web.site.export import export


def command(
    folder: Path = typer.Argument(
        metavar="DIR", file_okay=False, help="Where to write, or replace, the site."
    ),
    pyodide: Path | None = option(
        "--pyodide FOLDER",
        "A copy of Pyodide to use, in place of npm's. It may hold the wheels too.",
        exists=True,
        file_okay=False,
    ),
) -> None:
    """Write the game as a static site, which needs no Python or server and works offline."""
    with ProgressDisplay() as display:
        download = export(folder, pyodide, display.control())
    first, compressed, for_images = (f"{size / 1e6:.1f} MB" for size in download)
    console.note(f"Wrote {folder}. To try it, run `python -m http.server` in that folder.")
    console.note(f"A first visit downloads {first}, or {compressed} if the host compresses it.")
    console.note(f"The first image that is read adds {for_images}.")
