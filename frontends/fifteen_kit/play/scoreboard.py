"""The figures beside the board: this sitting's solves, and the bests of this kind of game."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fifteen_core import solve
from fifteen_kit.play.background import Runner, Task
from fifteen_kit.play.measuring import measure_shortest
from fifteen_kit.storage import records
from fifteen_kit.storage.bests import Bests, NewBest, personal_bests
from fifteen_kit.storage.kinds import GameKind
from fifteen_kit.storage.records import Record
from fifteen_kit.storage.rounds import Round
from fifteen_kit.storage.store import StorageError, Store

_MOST_READ_AT_ONCE = 300


@dataclass(frozen=True)
class Statistics:
    bests: Bests
    solves: tuple[Record, ...] = ()
    """Those of this kind since the session began, latest first."""
    new_best: NewBest | None = None
    """What the present game, once won, does better than all before it."""


class Scoreboard:
    """Sums up the older records once, so that a win or a deal reads only those of this sitting.

    Many older records are summed up in the background. They are read again when their number
    changes, as it does when some window deletes one.
    """

    def __init__(self, store: Store, runner: Runner, solver: str, round: Round) -> None:
        self._store, self._runner, self._solver, self.began = store, runner, solver, time.time()
        self.statistics = Statistics(Bests(round.kind))
        self.loading: Task[dict[GameKind, Bests]] | None = None
        self.measuring: Task[None] | None = None
        self._older: dict[GameKind, Bests] = {}
        self._older_rows = 0
        self._shown: object = None

    def update(self, round: Round, revision: object) -> None:
        """revision: any value that changes when the records may have."""
        if self.loading and self.loading.done:
            self._older, self.loading, self._shown = self.loading.result or {}, None, None
        has_measured = self.measuring and self.measuring.done
        if self._shown != (wanted := (round.id, revision, self.measuring, has_measured)):
            self._shown, self.statistics = wanted, Statistics(Bests(round.kind))
            with suppress(StorageError):
                self._check_older()
                self.statistics = self._statistics(round)

    def measure(self, since: float = -math.inf) -> None:
        self.stop_measuring()
        search = partial(self._runner.call, solve)
        self.measuring = self._runner.start(
            lambda control: measure_shortest(self._store, control, self._solver, since, search)
        )

    def stop_measuring(self) -> None:
        if self.measuring:
            self.measuring.cancel()
        self.measuring = None

    def _check_older(self) -> None:
        if (rows := self._store.count_rows(before=self.began)) != self._older_rows:
            if rows > _MOST_READ_AT_ONCE:
                self.loading = self._runner.start(lambda _: self._sum_up_older())
            else:
                self._older, self.loading = self._sum_up_older(), None
            self._older_rows = rows

    def _sum_up_older(self) -> dict[GameKind, Bests]:
        older = [each for each in records.load(self._store) if each.finished_at < self.began]
        return {bests.settings: bests for bests in personal_bests(older)}

    def _statistics(self, round: Round) -> Statistics:
        recent = records.load(self._store, since=self.began)
        solves = [record for record in recent if record.settings == round.kind]
        older = self._older.get(round.kind, Bests(round.kind))
        new_best = None
        if (own := [record for record in solves if record.id == round.id]) and not self.loading:
            new_best = older.after([r for r in solves if r is not own[0]]).beaten_by(own[0])
        return Statistics(older.after(solves), tuple(solves), new_best)
