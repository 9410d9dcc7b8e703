"""How the results in a file were made, which `--resume` must know and most formats cannot say.

The settings of FILE are one JSON object in `.FILE.run`, beside it.
"""

import math
import os
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

from fifteen_core import Control
from fifteen_kit.formats.results import plain_option
from fifteen_kit.formats.writing import json_line
from fifteen_kit.storage.files import write_whole


@dataclass(frozen=True)
class RunSettings:
    command: str
    format: str
    solver: str
    options: dict[str, Any]
    """Those that are not at their defaults."""
    heuristic_checksum: int | None = None
    """The CRC-32 of the heuristic's file, if it has one."""
    time_limit: float | None = None
    """No board in the file was given up on under a lower limit than this."""
    memory_limit: int | None = None
    plugin_failed: bool = False
    """Whether any result with the status `error` is a crash, and not a solver's refusal."""
    file_checksum: int | None = None
    """The CRC-32 of the first result. It shows whether another file has taken this one's name."""

    @classmethod
    def of(cls, command: str, format: str, solver: str, control: Control) -> Self:
        options = {name: plain_option(value) for name, value in control.options.given.items()}
        source = getattr(control.heuristic, "source", None)
        checksum = None if source is None else zlib.crc32(source)
        limits = control.time_limit, control.memory_limit
        return cls(command, format, solver, options, checksum, *limits)

    @classmethod
    def load(cls, results: Path) -> Self | None:
        """None if the file has none, as when it is older than version 1.1 or was copied alone."""
        import json

        import msgspec

        with suppress(OSError, ValueError):
            stored = msgspec.convert(json.loads(beside(results, "run").read_bytes()), cls)
            if stored.file_checksum == stored._checksum_of(results):
                return stored
        return None

    def store(self, results: Path) -> None:
        # The results matter more than their settings, so a folder that takes no file is no error.
        with suppress(OSError):
            if results.is_file():
                settings = replace(self, file_checksum=self._checksum_of(results))
                write_whole(beside(results, "run"), json_line(asdict(settings)).encode())
                beside(results, "slides").unlink(missing_ok=True)

    @property
    def choices(self) -> dict[str, object]:
        """All that the results depend on. Labels are the same whichever tables have found them."""
        choices = {"--format": self.format, "--solver": self.solver, **self.options}
        return choices | {"tables": None} if self.command == "label" else choices

    def has_higher_limit_than(self, earlier: Self) -> bool:
        if (self.time_limit or math.inf) > (earlier.time_limit or math.inf):
            return True
        if self.memory_limit is None or earlier.memory_limit is None:
            # Without a memory limit each solver has its own, which may be the higher one.
            return self.memory_limit != earlier.memory_limit
        return self.memory_limit > earlier.memory_limit

    def _checksum_of(self, results: Path) -> int:
        with results.open("rb") as file:
            first = next(islice(file, int(self.format == "csv"), None), b"")
        return zlib.crc32(first.rstrip())


def beside(results: Path, kind: str) -> Path:
    """The hidden file of this kind that belongs to the results."""
    target = Path(os.path.realpath(results))
    return target.with_name(f".{target.name}.{kind}")
