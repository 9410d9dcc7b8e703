"""A result for each attempt, with the other columns of its row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from fifteen_core import Metric, UnsupportedError
from fifteen_frontends.cli.reports.rows import result_printer
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry, Result
from fifteen_kit.analysis.marking import mark
from fifteen_kit.analysis.scores import Scores
from fifteen_kit.formats.boards.fields import key_for
from fifteen_kit.formats.results import CHECK, Status
from fifteen_kit.formats.writing import cell_text

_ROWS_AHEAD = 1000
"""Records need not all have the same keys, so the columns are those of this many."""
_SAID_AGAIN = "id", "board", "goal"


def report(
    entries: Iterator[Entry],
    notation: str | None,
    timeout: float | None,
    metric: Metric,
    format: str,
    group_by: Sequence[str],
) -> tuple[Scores, int]:
    """Returns the totals, and the exit code of the worst attempt."""
    ahead = list(islice(entries, _ROWS_AHEAD if group_by or format == "csv" else 0))
    known = list(dict.fromkeys(key for entry in ahead for key in entry.fields))
    grouping = [_column(name, known) for name in group_by]
    show = _print_text if format == "text" else _row_printer(format, ahead)
    scores, code = Scores(), 0
    with ProgressDisplay() as display:
        control = display.control(time_limit=timeout, metric=metric)
        for entry in chain(ahead, entries):
            result = mark(entry, notation, control)
            display.hide()
            if entry.error and format != "text":
                console.warn_once(f"a row counts as unreadable: {entry.error}")
            show(result._replace(others=_others(entry)))
            scores.add(result, tuple(_cell(entry, name) for name in grouping))
            code = max(code, 0 if result.correct else exits.BY_STATUS[result.status])
    return scores, code


def _column(name: str, known: list[str]) -> str:
    if key := key_for(name, [*known, "id"]):
        return key
    listed = ", ".join(dict.fromkeys([*known, "id"]))
    raise UnsupportedError(f"--group-by: there is no column {name!r}, only {listed:.200}")


def _cell(entry: Entry, name: str) -> str:
    return cell_text(entry.fields.get(name, entry.id if name == "id" else None))


def _others(entry: Entry) -> dict[str, object]:
    """A column that has the name of one of ours gets `input_` before it."""
    others: dict[str, object] = {}
    for name, value in entry.fields.items():
        if name not in _SAID_AGAIN or (name == "board" and not entry.puzzle):
            while name in CHECK.columns or name in others:
                name = f"input_{name}"
            others[name] = value
    return others


def _row_printer(format: str, ahead: list[Entry]) -> Callable[[Result], None]:
    names = dict.fromkeys(name for entry in ahead for name in _others(entry))
    show = result_printer(CHECK._replace(others=tuple(names)), format)

    def show_csv(result: Result) -> None:
        for name in result.others.keys() - names.keys() - {"input_board"}:
            console.warn_once(f"{name!r} comes too late for the header; --format json keeps it")
        show(result)

    return show_csv if format == "csv" else show


def _print_text(result: Result) -> None:
    parts = [
        f"{result.id or f'line {result.line}'}: {result.status}",
        "as the reply says" if result.status is Status.UNSOLVABLE else None,
        None if result.cost is None else counted(result.cost, result.metric.unit),
        None if result.shortest is None else f"shortest {result.shortest}",
    ]
    message = f": {result.message}" if result.message else ""
    if result.graded and result.message and repr(result.graded[-40:]) not in message:
        message += f" (graded: {result.graded[:80]!r})"
    print(console.plain(", ".join(filter(None, parts)) + message), flush=True)
