"""Totals of marked attempts, each with its 95% confidence interval."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from fifteen_kit.formats.results import Result, Status

ALL, UNSOLVABLE, UNKNOWN = "all", "unsolvable", "unknown"
"""These stand beside the distances. The last is for a board that is not read, or not proven."""

_Z = 1.959964
_FIRST_T = 12.706205, 4.302653, 3.182446
_T_SERIES = _Z, 2.372271, 2.822499, 2.555850, 1.589534
"""Student's t in powers of 1 / the degrees of freedom (Abramowitz and Stegun, 26.7.5)."""

Group = tuple[str, ...]


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None


@dataclass
class Totals:
    statuses: Counter[Status] = field(default_factory=Counter)
    excesses: Counter[int] = field(default_factory=Counter)
    solvable: int = 0
    proven: int = 0
    """How many of the boards have a known distance."""

    def add(self, result: Result, distance: int | str) -> None:
        self.statuses[result.status] += 1
        self.solvable += distance != UNSOLVABLE
        self.proven += isinstance(distance, int)
        if result.excess is not None:
            self.excesses[result.excess] += 1

    @property
    def attempts(self) -> int:
        return self.statuses.total()

    @property
    def correct(self) -> Estimate | None:
        right = self.statuses[Status.SOLVED] + self.statuses[Status.UNSOLVABLE]
        return share(right, self.attempts)

    @property
    def solved(self) -> Estimate | None:
        return share(self.statuses[Status.SOLVED], self.solvable)

    @property
    def optimal(self) -> Estimate | None:
        return share(self.excesses[0], self.proven)

    @property
    def excess(self) -> Estimate | None:
        return mean(self.excesses)


class Scores:
    """The totals of all attempts and of each group, both overall and at each distance."""

    def __init__(self) -> None:
        self._totals: dict[Group, dict[int | str, Totals]] = defaultdict(
            lambda: defaultdict(Totals)
        )

    def add(self, result: Result, group: Group = ()) -> None:
        distance: int | str = UNKNOWN if result.shortest is None else result.shortest
        if result.puzzle and not result.puzzle.solvable:
            distance = UNSOLVABLE
        for each in dict.fromkeys([(), group]):
            for key in ALL, distance:
                self._totals[each][key].add(result, distance)

    @property
    def groups(self) -> list[Group]:
        """In the order in which they first came."""
        return list(filter(None, self._totals))

    def by_distance(self, group: Group = ()) -> dict[int | str, Totals]:
        """Nearest first, and `ALL` last."""
        totals = self._totals[group]
        distances = sorted(key for key in totals if isinstance(key, int))
        return {key: totals[key] for key in (*distances, UNSOLVABLE, UNKNOWN, ALL) if key in totals}


def group_title(group: Group) -> str:
    return ", ".join(name or "(none)" for name in group)


def share(hits: int, count: int) -> Estimate | None:
    """With Wilson's interval, which holds for few attempts, and near none or all of them."""
    if not count:
        return None
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    half = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    value = hits / count
    return Estimate(value, max(0, min(value, centre - half)), min(1, max(value, centre + half)))


def mean(values: Counter[int]) -> Estimate | None:
    """With Student's interval, cut off at 0. A single value has none."""
    if not (count := values.total()):
        return None
    value, freedom = sum(each * times for each, times in values.items()) / count, count - 1
    if not freedom:
        return Estimate(value, None, None)
    variance = sum((each - value) ** 2 * times for each, times in values.items()) / freedom
    t = sum(term / freedom**power for power, term in enumerate(_T_SERIES))
    half = (_FIRST_T[freedom - 1] if freedom <= len(_FIRST_T) else t) * math.sqrt(variance / count)
    return Estimate(value, max(0, value - half), value + half)
