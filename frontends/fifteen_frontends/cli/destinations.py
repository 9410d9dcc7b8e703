"""Files that a command is to write."""

import os
from pathlib import Path

from fifteen_core import FifteenError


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
