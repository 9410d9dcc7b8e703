"""Bests with a chart of progress, the games played, and those left unfinished."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fifteen_core import FifteenError
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Cell, Chart, Choice, Part, Row, Table, Text
from fifteen_frontends.app.screen import Question, Screen, options, pick
from fifteen_frontends.app.screens.times import NOTHING, result, time_or_not
from fifteen_frontends.common.wording import describe_kind, format_share, format_time, sentence
from fifteen_kit import (
    GameKind,
    Record,
    UnfinishedGame,
    personal_bests,
    progress,
    rolling_averages,
)

PRACTICE_NOTE = "Practice games had help, a pause, a restart or a chosen board, and set no bests."
_TABS = {"games": "Games", "bests": "Bests", "unfinished": "Unfinished"}
_MOST_RECENT = 1000


class Records(Screen):
    name, title, icon, keys, layout = "records", "Records", "records", ("B",), "page"
    _tab = "games"

    def enter(self) -> None:
        self.host.before_listing()
        self._selected, self._is_measuring = 0, True
        self._load()
        self.session.measure_records()

    def follow(self) -> None:
        if self._is_measuring and not self.state.measuring.running:
            self._is_measuring = False
            self._load()

    @action("Next tab", "M", "Right")
    def choose_tab(self, name: str | None = None) -> None:
        self._tab, self._selected = pick(_TABS, self._tab, name), 0

    @action("Choose a row", "Up", "Down", values=(-1, 1))
    def step(self, rows: int) -> None:
        self._select(self._selected + rows)

    leap = replace(step, label="", keys=("PageUp", "PageDown"), values=(-10, 10))

    @action("Open the game", "Enter")
    def open_row(self, row: int | None = None) -> None:
        self._select(row)
        if self._tab == "games" and self._records:
            self.session.open_record(self._records[self._selected].id)
            self.open()
        elif self._tab == "unfinished" and self._offers:
            resume = partial(self.session.resume, self._offers[self._selected].id)
            self.replace_game("Resume the other", resume)

    @action("Delete", "Delete", icon="delete")
    def delete_row(self, row: int | None = None) -> None:
        self._select(row)
        if self._tab == "games" and self._records:
            record = self._records[self._selected]
            detail = f"{describe_kind(record.settings)}, {result(record)}. This cannot be undone."
            delete = partial(self._delete, record.id)
            self.ask(Question("Delete this game?", detail, "Keep it", "Delete it", delete))

    @action("Import, export", "F")
    def open_transfer(self) -> None:
        self.open("transfer")

    def top(self) -> list[Part]:
        return [self.heading(self.button(self.open_transfer))]

    def panel(self) -> list[Part]:
        table = self._tables[self._tab]
        rows = self.rows_near(self._selected, len(table.rows), self._rows)
        has_games = self._tab == "games" and rows
        return [
            *self._chart(),
            Choice(self.choose_tab.name, "Records", options(_TABS), self._tab, "tabs"),
            replace(table, rows=rows, empty=self._problem or table.empty),
            Text(f"Choose a game to review it. {PRACTICE_NOTE}" if has_games else ""),
        ]

    def _load(self) -> None:
        try:
            self._records, self._problem = self.session.records(), ""
        except FifteenError as error:
            self._records, self._problem = [], sentence(error)
        self._offers = self.session.unfinished()
        self._kinds = [bests.settings for bests in personal_bests(self._records)]
        self._charts: dict[GameKind, list[Part]] = {}
        self._tables = {
            "games": games_table(self._records, _MOST_RECENT),
            "bests": bests_table(self._records),
            "unfinished": _unfinished_table(self._offers),
        }
        self._select(self._selected)

    def _rows(self, places: range) -> list[Row]:
        rows, is_deletable = self._tables[self._tab].rows, self._tab == "games"
        bin = partial(self.button, self.delete_row, look="bare")
        return [
            Row(rows[at].cells, self.open_row.name, at, button=bin(at) if is_deletable else None)
            for at in places
        ]

    def _select(self, row: int | None) -> None:
        row = self._selected if row is None else row
        self._selected = max(0, min(row, len(self._tables[self._tab].rows) - 1))

    def _delete(self, id: str) -> None:
        self.session.delete_record(id)
        self._load()

    def _chart(self) -> list[Part]:
        """Of the selected row's kind of game."""
        if not self._records:
            return []
        kind = self._records[self._selected if self._tab == "games" else 0].settings
        kind = self._kinds[self._selected] if self._tab == "bests" else kind
        if kind not in self._charts:
            self._charts[kind] = _progress_chart(kind, self._records)
        return self._charts[kind]


def games_table(records: Sequence[Record], count: int) -> Table:
    kinds = _name_kinds(records)
    rows = [
        [
            _date(record.finished_at),
            Cell(kinds[record.settings]),
            Cell(result(record)),
            Cell(str(record.moves or NOTHING)),
            Cell(str(record.shortest or NOTHING)),
            Cell(format_share(record.efficiency)),
            Cell(_remark(record), "muted"),
        ]
        for record in records[:count]
    ]
    headings = "Finished", "Game", "Time", "Moves", "Shortest", "Efficiency", ""
    empty = "Games that you finish are listed here"
    return Table("Games", headings, [*map(Row, rows)], empty, look="wide")


def bests_table(records: Sequence[Record]) -> Table:
    kinds = _name_kinds(records)
    texts = [
        [
            kinds[bests.settings],
            str(bests.games),
            time_or_not(bests.seconds),
            str(bests.moves or NOTHING),
            format_share(bests.efficiency),
            *(time_or_not(average.best) for average in bests.averages[:2]),
        ]
        for bests in personal_bests(records)
    ]
    headings = "Game", "Wins", "Best time", "Fewest moves", "Efficiency", "Avg of 5", "Avg of 12"
    rows = [Row([*map(Cell, row)]) for row in texts]
    return Table("Bests", headings, rows, "Nothing yet", look="wide")


def _unfinished_table(offers: Sequence[UnfinishedGame]) -> Table:
    rows = []
    for offer in offers:
        kind = "a lesson" if offer.lesson else describe_kind(offer.settings)
        texts = kind, format_time(offer.seconds), str(offer.moves)
        rows.append(Row([_date(offer.saved_at), *map(Cell, texts)]))
    headings = "Last played", "Game", "Time", "Moves"
    return Table("Unfinished", headings, rows, "No game is unfinished", look="wide")


def _progress_chart(kind: GameKind, records: Sequence[Record]) -> list[Part]:
    results = progress([record for record in records if record.settings == kind])[-_MOST_RECENT:]
    if not (dots := [point for point in enumerate(results) if math.isfinite(point[1])]):
        return []
    games, count = len(results), 5 if len(results) < 50 else 12
    averages = enumerate(rolling_averages(count, results), count - 1)
    line = [point for point in averages if math.isfinite(point[1])]
    top = math.ceil(max(value for _, value in dots))
    highest = format_time(top, 0) if kind.mode.timed else str(top)
    chart = Chart(
        f"{'Times' if kind.mode.timed else 'Moves'} on {_name_kinds(records)[kind]}",
        f"line: average of {count}" if len(line) > 1 else "",
        (games - 1, top),
        (highest, "game 1", f"game {games}" if games > 1 else ""),
        {"dots": dots, "line": line},
    )
    return [chart]


def _name_kinds(records: Sequence[Record]) -> dict[GameKind, str]:
    """Goals that have no name are numbered as they were first played."""
    goals = dict.fromkeys(r.goal for r in reversed(records) if not isinstance(r.goal, str))
    names = {goal: f"own goal {number}" for number, goal in enumerate(goals, 1)}
    kinds = {record.settings for record in records}
    return {k: describe_kind(k, "" if isinstance(k.goal, str) else names[k.goal]) for k in kinds}


def _remark(record: Record) -> str:
    if record.won and record.abandoned:
        return "after a DNF"
    return "practice" if record.assisted else "imported" if record.source else ""


def _date(moment: float) -> Cell:
    return Cell(time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)), moment=moment)
