"""Prints results as they come, and keeps the exit code that they call for."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.common import console, exits
from fifteen_kit import Entry
from fifteen_kit.formats.results import Result, Status


class Output(ExitStack):
    """Standard output. `FileOutput` writes to a file instead."""

    path: Path | None = None

    def __init__(self, format: Format) -> None:
        super().__init__()
        self.format, self._header = format, format.header
        self.exit_code = 0
        """The highest that any result has called for."""
        self.done_earlier = 0

    def to_solve(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The entries whose results this output needs, in a form that it can hold."""
        return entries

    def write(self, result: Result, alone: bool = False) -> None:
        """Write the result, and on standard error whatever its format has no room for.

        alone: it is the only one. Boards that were read from the input still go into a file in the
        form of a batch, so that it can be resumed.
        """
        self.exit_code = max(self.exit_code, exits.BY_STATUS[result.status])
        text = self.format.write(result, alone and not (self.path and result.line), not self.path)
        if text or result.status is Status.SOLVED:
            self._put(self._header + text)
            self._header = ""
        if note := self.format.note(result, alone):
            console.note(note)

    def _put(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
