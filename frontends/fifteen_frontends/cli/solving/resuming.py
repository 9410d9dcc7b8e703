"""`--resume`: checks the results that a file holds against this run, and carries on after them."""

import os
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import IO, Any

from fifteen_core import Metric
from fifteen_frontends.cli.destinations import OutputError
from fifteen_frontends.cli.search_options import as_typed
from fifteen_frontends.cli.solving.output_file import FileOutput
from fifteen_frontends.cli.solving.run_settings import RunSettings, beside
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry, write_whole
from fifteen_kit.analysis.batch import runs_only_our_code
from fifteen_kit.formats.results import Result, Status, recorded_options
from fifteen_kit.formats.writing import cell_text

_TIME_PER_REWRITE = 20
"""Putting a retried result in its place rewrites the file, so it gets a twentieth of the time."""


class ResumedOutput(FileOutput):
    """Keeps the file's results, except those that a higher limit lets this run try again."""

    _keeps = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._earlier = RunSettings.load(self.path) if self._holds_results else None
        self._options = recorded_options(self._control)
        self._to_retry: deque[int] = deque()
        """The next results replace those with these numbers, from 0."""
        self._retried: dict[int, bytes] = {}
        self._next_rewrite = 0.0
        self.callback(self._rewrite)

    def to_solve(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """Raises `OutputError` and changes nothing, if this run would not have written the file."""
        if not self._holds_results:
            return entries
        self._check_settings()
        retries = not self._earlier or self._settings.has_higher_limit_than(self._earlier)
        again: list[Entry] = []
        with self.path.open("rb") as file:
            whole_bytes = self._skip_header(file)
            for number, (data, is_whole) in enumerate(self.format.split(file)):
                text = data.decode("utf-8", "replace").replace("\r\n", "\n")
                if (entry := next(entries, None)) is None:
                    raise _refusal(f"{self.path} has more results than the input has boards")
                if not is_whole and self.format.could_begin(text, entry, self._control.metric):
                    again.append(entry)
                    break
                status = self._checked(text if is_whole else None, entry, number + 1).status
                if retries and status is Status.GAVE_UP:
                    again.append(entry)
                    self._to_retry.append(number)
                else:
                    self.exit_code = max(self.exit_code, self._exit_code(status))
                    self.done_earlier += 1
                whole_bytes += len(data)
        if whole_bytes < self.path.stat().st_size:
            os.truncate(self.path, whole_bytes)
        if whole_bytes:
            self._header = ""
            if not self._earlier and self.format.name not in ("json", "csv"):
                console.note(f"note: {self.path} does not say which solver and options made it")
        if self._to_retry:
            console.note(f"Trying again {counted(len(self._to_retry), 'board')} that met a limit.")
        return chain(again, entries)

    def _put(self, text: str) -> None:
        if not self._to_retry:
            super()._put(text)
            return
        self._retried[self._to_retry.popleft()] = text.encode("utf-8", "backslashreplace")
        if not self._to_retry or time.monotonic() >= self._next_rewrite:
            self._rewrite()

    def _rewrite(self) -> None:
        """Put the retried results in their places, all in one step."""
        if not self._retried:
            return
        began, retried, self._retried = time.monotonic(), self._retried, {}

        def pieces() -> Iterator[bytes]:
            with self.path.open("rb") as file:
                yield file.readline() if self.format.header else b""
                for number, (data, _) in enumerate(self.format.split(file)):
                    yield retried.get(number, data)

        write_whole(self.path, pieces())
        # The earlier limits stand until the last board that met them has been tried again.
        if settings := self._earlier if self._to_retry else self._settings:
            self._store(settings)
        self._next_rewrite = began + _TIME_PER_REWRITE * (time.monotonic() - began)

    def _check_settings(self) -> None:
        now, earlier = self._settings, self._earlier
        if earlier:
            if earlier.command != now.command:
                raise _refusal(f"{self.path} was written by 'fifteen {earlier.command}'")
            self._compare(earlier.choices, now.choices)
            if earlier.heuristic_checksum != now.heuristic_checksum:
                raise _refusal(f"the file of --heuristic has changed since {self.path} was begun")
        elif self.format.is_bare:
            # Version 1.0 kept only the metric: an empty `.FILE.slides` marked bare moves in slides.
            metric = Metric.SLIDES if beside(self.path, "slides").exists() else Metric.MOVES
            self._compare({"metric": metric}, {"metric": self._control.metric})

    def _compare(self, earlier: Mapping[str, object], now: Mapping[str, object]) -> None:
        """Name each option that differs. One that was left out stands for its default."""
        differences = [
            f"{_with(name, earlier.get(name))}, but this run is {_with(name, now.get(name))}"
            for name in {**earlier, **now}
            if cell_text(earlier.get(name)) != cell_text(now.get(name))
        ]
        if differences:
            raise _refusal(f"{self.path} was begun {'; and '.join(differences)}")

    def _skip_header(self, file: IO[bytes]) -> int:
        """Returns its length, or 0 if there is none or it was cut short."""
        first = file.readline() if self.format.header else b""
        if not self.format.header.encode().startswith(first.replace(b"\r\n", b"\n")):
            raise _refusal(f"{self.path} does not begin with the header of this --format")
        return len(first) if first.endswith(b"\n") else 0

    def _checked(self, text: str | None, entry: Entry, number: int) -> Result:
        """The earlier result, if it is this entry's and was made as this run would make it."""
        place, result = f"result {number} in {self.path}", None
        with suppress(ValueError):
            result = None if text is None else self.format.read(text, entry)
        then, now = result and result.puzzle, entry.puzzle
        # Equal tiles may have been numbered in another order, so only their texts can be compared.
        is_same = then == now or bool(then and now and then.start_text == now.start_text)
        if then and now and then != now and is_same and then.goal_text != now.goal_text:
            wanted = f"this input and --goal ask for {now.goal_text}"
            raise _refusal(f"{place} leads to {then.goal_text}, but {wanted}")
        if not (result and is_same and _fits(result, entry)):
            raise _refusal(f"{place} does not belong to this input, --goal and --format")
        if now and not self.format.is_bare:
            self._compare({"metric": result.metric}, {"metric": self._control.metric})
        if result.solver:
            self._compare({"--solver": result.solver}, {"--solver": self._settings.solver})
        if self.format.name in ("json", "csv"):
            self._compare(result.options, self._options)
        return result

    def _exit_code(self, status: Status) -> int:
        """The status `error` is printed both for a solver's refusal and for its crash."""
        if status is not Status.ERROR:
            return exits.BY_STATUS[status]
        if self._earlier:
            return exits.PLUGIN_FAILED if self._earlier.plugin_failed else exits.BAD_INPUT
        is_ours = runs_only_our_code(self._settings.solver, self._control)
        return exits.BAD_INPUT if is_ours else exits.PLUGIN_FAILED


def _refusal(cause: str) -> OutputError:
    return OutputError(f"cannot resume: {cause}; the file is unchanged")


def _fits(result: Result, entry: Entry) -> bool:
    """Whether the result has the entry's id, and a status that its board can have."""
    # Version 1.0 guarded formulas in CSV in a way that cannot always be undone.
    then, now = (cell_text(each.id).replace("'", "") for each in (result, entry))
    if entry.puzzle is None:
        return then == now and result.status is Status.INVALID
    is_possible = (result.status is Status.UNSOLVABLE) != entry.puzzle.solvable
    return then == now and is_possible and result.status is not Status.INVALID


def _with(name: str, value: object) -> str:
    flag = name if name.startswith("--") else as_typed(name)
    if value is None:
        return f"without {flag}"
    return f"with {flag}{'=' if ' ' in flag else ' '}{cell_text(value)}"
