"""`fifteen export-graphics`."""

from pathlib import Path

import typer

from fifteen_frontends.common import console
from fifteen_kit.storage.files import write_whole


def command(
    output: Path = typer.Argument(metavar="FILE.zip", dir_okay=False, help="The zip to write."),
) -> None:
    """Write Fifteen.py and its 17 GIFs as a zip. Unzipped, it needs only graphics.py."""
    from fifteen_frontends.graphics.bundle import zipped

    if output.suffix.lower() != ".zip":
        raise typer.BadParameter("the file's name must end in .zip")
    write_whole(output, zipped())
    console.note(f"Wrote {output}. Unzip it, then run: python3 Fifteen.py")
