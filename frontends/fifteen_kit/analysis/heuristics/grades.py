"""Grades heuristics, each in a process of its own."""

import os
import sys
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import wait
from contextlib import redirect_stdout
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

from fifteen_core import (
    Board,
    CancelledError,
    Control,
    FifteenError,
    GaveUpError,
    PluginError,
    Progress,
    Size,
    UnsupportedError,
    plugins,
    sharing,
)
from fifteen_kit.analysis.heuristics.findings import (
    Examination,
    Findings,
    Inconsistency,
    Overestimate,
)
from fifteen_kit.analysis.heuristics.loading import Heuristic, heuristic_from
from fifteen_kit.analysis.heuristics.samples import Sample, sample_for
from fifteen_kit.play.dealing.deal import PROVABLE_CELLS, deal
from fifteen_kit.workers.worker import Worker, WorkerLostError

DEFAULT_TIME_LIMIT, _DEFAULT_MEMORY_LIMIT = 60, 2 * 10**9
_POLL = 0.1
_ANY_SIZE = ("standard", "blank-last", "blank-first", "snail")

Source = str | os.PathLike[str] | Heuristic


@dataclass(frozen=True)
class HeuristicGrade:
    name: str
    status: str
    """`graded`, `error`, `gave-up`, or `invalid` if there is no such file or heuristic."""
    findings: tuple[Findings, ...] = ()
    """One for each size, as far as the grading came."""
    error: FifteenError | None = None
    checked: bool = False
    """Whether its estimates were checked at every size, even if A* then failed."""

    @property
    def overestimate(self) -> Overestimate | None:
        return next(filter(None, (each.overestimate for each in self.findings)), None)

    @property
    def inconsistency(self) -> Inconsistency | None:
        return next(filter(None, (each.inconsistency for each in self.findings)), None)

    @property
    def admissible(self) -> bool | None:
        """None if the grading ended early without a counterexample."""
        return False if self.overestimate else self.checked or None

    @property
    def consistent(self) -> bool | None:
        return False if self.inconsistency else self.checked or None


def grade_heuristics(
    heuristics: Iterable[Source],
    *,
    sizes: Iterable[int | str | Size] = (),
    goal: Board | str | None = None,
    seed: int = 0,
    control: Control | None = None,
) -> Generator[HeuristicGrade, None, None]:
    """A grade for each file or registered name, in order. A function is run in this process.

    sizes: by default the goal's own, or else 3x3 and 4x4.
    control: its limits are for each heuristic, and `jobs` of them are graded at a time.
    """
    if isinstance(heuristics, str | os.PathLike) or callable(heuristics):
        raise UnsupportedError("grade_heuristics takes a list of heuristics, even for one")
    control = copy(control) if control else Control()
    control.time_limit = control.time_limit or DEFAULT_TIME_LIMIT
    control.memory_limit = control.memory_limit or _DEFAULT_MEMORY_LIMIT
    control.executor = None
    untimed = copy(control)
    untimed.options = Control().options
    samples = [sample_for(each, seed, untimed) for each in goals_for(sizes, goal)]
    with sharing(control) as submit:
        futures = [submit(_grade, source, samples) for source in heuristics]
        for done, future in enumerate(futures):
            while not wait([future], _POLL).done:
                if control.progress:
                    control.progress(Progress("Grading", done, len(futures), preparing=True))
            yield future.result()


def goals_for(sizes: Iterable[int | str | Size], goal: Board | str | None) -> list[Board]:
    """The goal at each size, the smallest first."""
    if not (sizes := list(sizes)):
        own = deal(goal=goal, seed=0).goal
        has_any_size = not isinstance(goal, Board) and (goal or "standard").lower() in _ANY_SIZE
        sizes = [3, 4] if has_any_size else [own.size]
    examples = [deal(size, goal=goal, seed=0) for size in sizes]
    if not all(example.is_plain for example in examples):
        raise UnsupportedError("heuristics are graded with numbered tiles and no open cell")
    goals = {example.goal for example in examples}
    if any(len(board.tiles) > PROVABLE_CELLS for board in goals):
        raise UnsupportedError(f"heuristics are graded on boards of up to {PROVABLE_CELLS} cells")
    return sorted(goals, key=lambda board: (len(board.tiles), board.width))


def _grade(source: Source, samples: Sequence[Sample], control: Control) -> HeuristicGrade:
    if callable(source):
        name = getattr(source, "__name__", type(source).__name__)
        return _examine(name, source, samples, control)
    name = os.fspath(source)
    try:
        heuristic = heuristic_from(name)
    except UnsupportedError as error:
        return HeuristicGrade(name, "invalid", error=error)
    try:
        with Worker() as worker:
            return worker.call(_examine_in_worker, name, heuristic, samples, control)
    except WorkerLostError as lost:
        kind = GaveUpError if isinstance(lost, GaveUpError) else PluginError
        return _failed(name, kind(f"the heuristic {name!r} {lost}"))


def _examine_in_worker(
    name: str, heuristic: str | Heuristic, samples: Sequence[Sample], control: Control
) -> HeuristicGrade:
    """Standard output is dropped, since a forgotten `print` would run once for every board."""
    if sys.platform == "linux" and control.memory_limit:
        _limit_growth(control.memory_limit)
    if isinstance(heuristic, str):
        heuristic = plugins().heuristics[heuristic].function
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        return _examine(name, heuristic, samples, control)


def _limit_growth(most: int) -> None:
    """An endless loop that stores boards must not use up the memory of the whole machine."""
    import resource

    import psutil

    limit = psutil.Process().memory_info().data + most
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or limit < soft:
        resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))


def _examine(
    name: str, heuristic: Heuristic, samples: Sequence[Sample], control: Control
) -> HeuristicGrade:
    findings = []
    try:
        for sample in samples:
            examination = Examination(heuristic, f"the heuristic {name!r}", sample, control)
            findings.append(examination.findings())
            findings[-1] = replace(findings[-1], nodes=examination.nodes())
    except CancelledError:
        raise
    except FifteenError as error:
        return replace(
            _failed(name, error), findings=tuple(findings), checked=len(findings) == len(samples)
        )
    return HeuristicGrade(name, "graded", tuple(findings), checked=True)


def _failed(name: str, error: FifteenError) -> HeuristicGrade:
    if isinstance(error, GaveUpError):
        # A bound on one board's solution says nothing about a heuristic.
        return HeuristicGrade(name, "gave-up", error=GaveUpError(str(error)))
    return HeuristicGrade(name, "error", error=error)
