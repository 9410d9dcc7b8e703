"""`--resume`: checks the results that a file holds against this run, and finds what is left."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import IO, NamedTuple

from fifteen_core import Control, Metric
from fifteen_frontends.cli.destinations import OutputError
from fifteen_frontends.cli.search_options import as_typed
from fifteen_frontends.cli.solving.output_file import FileOutput, holds_results
from fifteen_frontends.cli.solving.run_settings import RunSettings, is_marked_as_slides
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry
from fifteen_kit.analysis.batch import runs_only_our_code
from fifteen_kit.formats.results import Result, Status, recorded_options
from fifteen_kit.formats.writing import cell_text

_BARE_MOVES = {"letters": "[UDLR]*", "blank-letters": "[udlr]*", "slidysim": r"(?:[UDLR]\d*)*"}
_LISTED_MOVES = r"(?:\[|1(?::|$))[\d\s\]{},:'nsew]*"


class Resumed(NamedTuple):
    rest: Iterator[Entry]
    """The entries to try again, and then those that the file has no result for."""
    kept: int
    """How many of the file's results stand."""


def resume(output: FileOutput, entries: Iterator[Entry], control: Control) -> Resumed:
    """Raises `OutputError`, and changes nothing, if this run would not have written the file."""
    if not holds_results(output.path):
        output.carry_on((), None)
        return Resumed(entries, 0)
    try:
        return _Resumption(output, control).read(entries)
    except _MismatchError as mismatch:
        raise OutputError(f"cannot resume: {mismatch}; the file is unchanged") from None


class _MismatchError(Exception):
    pass


class _Resumption:
    def __init__(self, output: FileOutput, control: Control) -> None:
        self._output, self._path, self._format = output, output.path, output.format
        self._control, self._options = control, recorded_options(control)
        self._settings, self._earlier = output.settings, RunSettings.load(output.path)

    def read(self, entries: Iterator[Entry]) -> Resumed:
        self._check_settings()
        retries = not self._earlier or self._settings.has_higher_limit_than(self._earlier)
        to_retry: dict[int, Entry] = {}
        unfinished: list[Entry] = []
        statuses: set[Status] = set()
        count = 0
        with self._path.open("rb") as file:
            whole_bytes = self._skip_header(file)
            for data, is_whole in self._format.split(file):
                text = data.decode("utf-8", "replace").replace("\r\n", "\n")
                if (entry := next(entries, None)) is None:
                    raise _MismatchError(f"{self._path} has more results than the input has boards")
                if not is_whole and self._could_begin(entry, text):
                    unfinished.append(entry)
                    break
                status = self._checked(text if is_whole else None, entry, count + 1).status
                if retries and status is Status.GAVE_UP:
                    to_retry[count] = entry
                else:
                    statuses.add(status)
                count, whole_bytes = count + 1, whole_bytes + len(data)
        if whole_bytes < self._path.stat().st_size:
            os.truncate(self._path, whole_bytes)
        self._output.carry_on(to_retry, self._earlier)
        self._output.exit_code = max(map(self._exit_code, statuses), default=0)
        if count and not self._earlier and self._format.name not in ("json", "csv"):
            console.note(f"note: {self._path} does not say which solver and options made it")
        if to_retry:
            console.note(f"Trying again {counted(len(to_retry), 'board')} that met a limit.")
        return Resumed(chain(to_retry.values(), unfinished, entries), count - len(to_retry))

    def _check_settings(self) -> None:
        now, earlier = self._settings, self._earlier
        if earlier is None:
            if self._format.is_bare:
                metric = Metric.SLIDES if is_marked_as_slides(self._path) else Metric.MOVES
                self._compare({"--metric": metric}, {"--metric": self._control.metric})
            return
        if earlier.command != now.command:
            raise _MismatchError(f"{self._path} was written by 'fifteen {earlier.command}'")
        self._compare(_as_flags(earlier), _as_flags(now))
        if earlier.heuristic_checksum != now.heuristic_checksum:
            raise _MismatchError(
                f"the file of --heuristic has changed since {self._path} was begun"
            )

    def _compare(self, earlier: Mapping[str, object], now: Mapping[str, object]) -> None:
        """Name each flag that differs. One that was left out stands for its default."""
        differences = [
            f"{_with(flag, earlier.get(flag))}, but this run is {_with(flag, now.get(flag))}"
            for flag in {**earlier, **now}
            if cell_text(earlier.get(flag)) != cell_text(now.get(flag))
        ]
        if differences:
            raise _MismatchError(f"{self._path} was begun {'; and '.join(differences)}")

    def _skip_header(self, file: IO[bytes]) -> int:
        """Returns its length, or 0 if there is none or it was cut short."""
        first = file.readline() if self._format.header else b""
        if not self._format.header.encode().startswith(first.replace(b"\r\n", b"\n")):
            raise _MismatchError(f"{self._path} does not begin with the header of this --format")
        return len(first) if first.endswith(b"\n") else 0

    def _checked(self, text: str | None, entry: Entry, number: int) -> Result:
        """The earlier result, if it is this entry's and was made as this run would make it."""
        place, result = f"result {number} in {self._path}", None
        with suppress(ValueError):
            result = None if text is None else self._format.read(text, entry)
        then, now = result and result.puzzle, entry.puzzle
        # Equal tiles may have been numbered in another order, so only their texts can be compared.
        is_same = then == now or bool(then and now and then.start_text == now.start_text)
        if then and now and then != now and is_same and then.goal_text != now.goal_text:
            raise _MismatchError(
                f"{place} leads to {then.goal_text}, "
                f"but this input and --goal ask for {now.goal_text}"
            )
        if not (result and is_same and _fits(result, entry)):
            raise _MismatchError(f"{place} does not belong to this input, --goal and --format")
        if now and not self._format.is_bare:
            self._compare({"--metric": result.metric}, {"--metric": self._control.metric})
        if result.solver:
            self._compare({"--solver": result.solver}, {"--solver": self._settings.solver})
        if self._format.name in ("json", "csv") and (result.options or self._options):
            self._compare(_option_flags(result.options), _option_flags(self._options))
        return result

    def _could_begin(self, entry: Entry, text: str) -> bool:
        """Whether this entry's result could have been cut short to this text."""
        if self._format.is_bare:
            is_status = any(status.startswith(text.rstrip()) for status in Status)
            pattern = _BARE_MOVES.get(self._format.name, _LISTED_MOVES)
            return is_status or bool(re.fullmatch(pattern, text))
        asked = Result(
            Status.ERROR, entry.id, entry.line, entry.puzzle, metric=self._control.metric
        )
        opening = self._format.write(asked).rpartition(Status.ERROR)[0]
        return text.startswith(opening) or opening.startswith(text)

    def _exit_code(self, status: Status) -> int:
        """The status `error` is printed both for a solver's refusal and for its crash."""
        if status is not Status.ERROR:
            return exits.BY_STATUS[status]
        if self._earlier:
            return exits.PLUGIN_FAILED if self._earlier.plugin_failed else exits.BAD_INPUT
        is_ours = runs_only_our_code(self._settings.solver, self._control)
        return exits.BAD_INPUT if is_ours else exits.PLUGIN_FAILED


def _fits(result: Result, entry: Entry) -> bool:
    """Whether the result has the entry's id, and a status that its board can have."""
    # Version 1.0 guarded formulas in CSV in a way that cannot always be undone.
    then, now = (cell_text(each.id).replace("'", "") for each in (result, entry))
    if entry.puzzle is None:
        return then == now and result.status is Status.INVALID
    is_possible = (result.status is Status.UNSOLVABLE) != entry.puzzle.solvable
    return then == now and is_possible and result.status is not Status.INVALID


def _as_flags(settings: RunSettings) -> dict[str, object]:
    options = dict(settings.options)
    if settings.command == "label":
        # Labels are the same whichever tables have found them.
        options.pop("tables", None)
    return {"--format": settings.format, "--solver": settings.solver, **_option_flags(options)}


def _option_flags(options: Mapping[str, object]) -> dict[str, object]:
    return {as_typed(name): value for name, value in options.items()}


def _with(flag: str, value: object) -> str:
    if value is None:
        return f"without {flag}"
    return f"with {flag}{'=' if ' ' in flag else ' '}{cell_text(value)}"
