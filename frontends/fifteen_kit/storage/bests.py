"""Bests and averages, for each kind of game. Only fair games count toward them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from fifteen_kit.storage.kinds import GameKind, Level, Mode
from fifteen_kit.storage.records import Record

AVERAGED = (5, 12, 50, 100)
_TRIMMED_SHARE = 0.05
_Figure = TypeVar("_Figure", int, float)


@dataclass(frozen=True)
class Average:
    """The mean time of `count` games in a row, without the best and the worst twentieth."""

    count: int
    present: float | None = None
    """None with too few games, or with too many abandoned ones among them."""
    best: float | None = None
    spoilt: bool = False
    """Whether abandoned games are why there is no present one."""

    def after(self, earlier: Sequence[float], times: Sequence[float]) -> Average:
        """With these times added to the earlier ones."""
        averages = rolling_averages(self.count, [*earlier[1 - self.count :], *times])
        if not averages:
            return self
        spoilt, best = math.isinf(averages[-1]), _least(self.best, filter(math.isfinite, averages))
        return Average(self.count, None if spoilt else averages[-1], best, spoilt)


class NewBest(StrEnum):
    TIME = "time"
    MOVES = "moves"


@dataclass(frozen=True)
class Bests:
    """Of one kind of game. A figure is None until there are enough games for it."""

    settings: GameKind
    games: int = 0
    seconds: float | None = None
    moves: int | None = None
    efficiency: float | None = None
    averages: tuple[Average, ...] = tuple(map(Average, AVERAGED))
    # With these, `after` needs no second look at the games so far.
    latest_times: Sequence[float] = field(default=(), compare=False, repr=False)
    needed_and_made: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)

    def after(self, records: Sequence[Record]) -> Bests:
        """With later games of this kind added, which come latest first."""
        fair, timed = [record for record in records if record.sets_bests], self.settings.mode.timed
        times = counted_times(records) if timed else []
        needed = self.needed_and_made[0] + sum(record.shortest or 0 for record in fair)
        made = self.needed_and_made[1] + sum(record.moves for record in fair if record.shortest)
        return Bests(
            self.settings,
            self.games + sum(record.won for record in records),
            _least(self.seconds, (record.seconds for record in fair if timed)),
            _least(self.moves, (record.moves for record in fair if record.moves)),
            needed / made if made else None,
            tuple(average.after(self.latest_times, times) for average in self.averages),
            [*self.latest_times, *times][-max(AVERAGED) :],
            (needed, made),
        )

    def beaten_by(self, record: Record) -> NewBest | None:
        if not record.sets_bests or self.moves is None:
            return None
        if self.seconds is not None and record.seconds < self.seconds:
            return NewBest.TIME
        return NewBest.MOVES if record.moves < self.moves else None


def personal_bests(records: Sequence[Record]) -> list[Bests]:
    """For each kind of game. The records come latest first, as `read_records` gives them."""
    kinds: dict[GameKind, list[Record]] = {}
    for record in reversed(records):
        kinds.setdefault(record.settings, []).append(record)
    return [Bests(kind).after(kinds[kind][::-1]) for kind in sorted(kinds, key=_plainest_first)]


def _plainest_first(kind: GameKind) -> tuple[object, ...]:
    is_random = kind.difficulty is Level.RANDOM
    is_standard, mode = kind.goal == "standard", list(Mode).index(kind.mode)
    return kind.source, kind.size, not is_standard, mode, not is_random


def counted_times(records: Sequence[Record]) -> list[float]:
    """The times that go into averages, oldest first. That of an abandoned game is infinite."""
    counted = [record for record in reversed(records) if record.sets_bests or record.abandoned]
    return [record.seconds if record.sets_bests else math.inf for record in counted]


def rolling_averages(count: int, times: Sequence[float]) -> list[float]:
    """The average that ends with each time, from the `count`th on."""
    trimmed = math.ceil(count * _TRIMMED_SHARE)
    windows = (sorted(times[end - count : end]) for end in range(count, len(times) + 1))
    return [round(sum(window[trimmed:-trimmed]) / (count - 2 * trimmed), 3) for window in windows]


def progress(records: Sequence[Record]) -> list[float]:
    """What a chart of one kind of game shows, oldest first: times, or moves without a clock."""
    if records and not records[0].mode.timed:
        return [record.moves for record in reversed(records) if record.won]
    return counted_times(records)


def _least(known: _Figure | None, others: Iterable[_Figure]) -> _Figure | None:
    figures = list(others)
    if known is not None:
        figures.append(known)
    return min(figures, default=None)
