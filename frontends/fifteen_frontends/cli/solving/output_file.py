"""`--output`. The file only ever holds whole results, and what it held before is never lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from fifteen_core import Control
from fifteen_frontends.cli.destinations import OutputError, check_writable
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.cli.solving.run_settings import RunSettings, beside
from fifteen_frontends.common import console, exits


class FileOutput(Output):
    """A file that is opened when the first result is ready, and that no other run may write."""

    path: Path
    _keeps = False

    def __init__(
        self, path: Path, format: Format, command: str, solver: str, control: Control
    ) -> None:
        check_writable(path)
        super().__init__(format)
        self.path, self._control = path, control
        self._settings = RunSettings.of(command, format.name, solver, control)
        self._file: IO[bytes] | None = None
        self._stored_code: int | None = None
        """What the exit code was when the settings were stored."""
        if path.is_file() or not path.exists():
            self.enter_context(_sole_writer(path))

    @property
    def _holds_results(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0

    def _put(self, text: str) -> None:
        self._append(text.encode("utf-8", "backslashreplace"))
        if self._stored_code != self.exit_code:
            self._store(self._settings)

    def _store(self, settings: RunSettings) -> None:
        self._stored_code = self.exit_code
        replace(settings, plugin_failed=self.exit_code == exits.PLUGIN_FAILED).store(self.path)

    def _append(self, data: bytes) -> None:
        if self._file:
            _append_whole(self._file, data)
            return
        with self._making_room() if self._holds_results and not self._keeps else nullcontext():
            self._file = self.enter_context(self.path.open("ab", buffering=0))
            _append_whole(self._file, data)

    @contextmanager
    def _making_room(self) -> Iterator[None]:
        """Renames an earlier file, and puts it back if not even the first result can be written."""
        target = self.path.resolve()
        names = (f"{target.name}.bak{number if number > 1 else ''}" for number in count(1))
        backup = next(free for free in map(target.with_name, names) if not free.exists())
        target.rename(backup)
        try:
            yield
        except OSError:
            with suppress(OSError):
                backup.replace(target)
            raise
        for kind in "run", "slides":
            with suppress(OSError):
                beside(target, kind).replace(beside(backup, kind))
        console.note(f"note: the earlier {self.path} is kept as {backup.name}")


def _append_whole(file: IO[bytes], data: bytes) -> None:
    before, rest = os.fstat(file.fileno()).st_size, memoryview(data)
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except OSError as error:
        with suppress(OSError):
            file.truncate(before)
        error.filename = str(file.name)
        raise


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """Refuse a file that another run is writing. The system frees the lock if its holder dies."""
    lock = FileLock(lock_file := beside(path, "lock"), timeout=0)
    # The file may be writable although its folder takes no lock file.
    with suppress(OSError):
        try:
            lock.acquire()
        except Timeout:
            raise OutputError(
                f"another run is writing {path}: wait for it to end, or choose another --output"
            ) from None
    try:
        yield
    finally:
        if lock.is_locked:
            # It is deleted while still held, or a run that had just locked it would lose it.
            with suppress(OSError):
                lock_file.unlink()
            lock.release()
