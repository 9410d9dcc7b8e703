"""Leads the player through the solution on their own image, one slide at a time."""

from dataclasses import replace
from itertools import chain

from fifteen_core import Board, Metric, Move, Puzzle, Solution, solve
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Card, Choice, Figure, Group, Part, Progress, Text
from fifteen_frontends.app.photo import Photo
from fifteen_frontends.app.scan import Scan
from fifteen_frontends.app.screen import options, pick
from fifteen_frontends.app.screens.my_puzzle.check import Check
from fifteen_frontends.app.screens.my_puzzle.give import ImageScreen
from fifteen_frontends.app.screens.my_puzzle.type_tiles import TypeTiles
from fifteen_frontends.app.view import Mark, Scene
from fifteen_frontends.common.wording import count_moves, counted, describe_wait, sentence
from fifteen_kit import DIRECTION_WORDS, Task

_ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←"}
_METRICS = {metric.value: f"Fewest {metric}" for metric in Metric}
_AHEAD = 4
_MOST_PROVEN_CELLS = 16
"""On a larger board a proof seldom ends, and the player would first wait for its tables."""
_SLIDES = "A slide moves a row or column of tiles at once, as one tap does in most apps."


class Follow(ImageScreen):
    name, title = "follow", "Follow the solution"
    _puzzle: Puzzle
    _scan: Scan | None = None
    """None if the tiles were typed or restored."""
    _subject: object = None
    """While it stays the same, the player keeps their place in the solution."""
    _metric = Metric.MOVES
    _search: Task[Solution] | None = None
    _slides: tuple[tuple[Move, ...], ...] = ()
    _position = 0
    _restored: Puzzle | None = None
    _summary = ""
    """Empty until the slides lead to the goal."""

    def enter(self) -> None:
        if not (given := self.scanner.confirmed):
            return self.open(Check.name)
        # An image that is pasted here shows the same puzzle, just as one after I am lost does.
        self.scanner.last_screen, self.scanner.wanted = self.name, "lost"
        self._scan, self._puzzle = (
            (given, given.puzzle) if isinstance(given, Scan) else (None, given)
        )
        if (subject := (self._scan and self._scan.request.image, self._puzzle)) != self._subject:
            self._subject, self._position, self._summary = subject, 0, ""
        return None if self._summary else self._solve_from_here()

    def leave(self) -> None:
        super().leave()
        self._stop_search()

    def follow(self) -> None:
        if (search := self._search) and search.done and (solution := search.result):
            self._search = None
            self._slides += solution.moves_by_slide
            whence = f" from slide {self._position + 1}" * bool(self._position)
            fewest = "the fewest" if solution.optimal else "not proven the fewest"
            moves, slides = count_moves(len(solution.moves)), counted(solution.slides, "slide")
            self._summary = f"{moves} in {slides}{whence}: {fewest} {self._metric}."

    def draft(self) -> tuple[Puzzle, Metric]:
        """The image is not kept, so the tiles go on as labels."""
        puzzle = self._puzzle
        if (scan := self._scan) and scan.is_numbered:
            numbers = zip(scan.board.tiles, scan.numbers, strict=True)
            labels = {tile: str(number) for tile, number in numbers if tile}
            puzzle = Puzzle(scan.board, scan.goal, labels=labels)
        return puzzle.at(self._board()), self._metric

    def restore(self, draft: tuple[Puzzle, Metric]) -> None:
        self._restored, self._metric = draft
        self.scanner.confirmed = self._restored

    @action("Next", "Right", "Space", "Down", icon="forward")
    def next_slide(self) -> None:
        self._position = min(self._position + 1, len(self._slides))

    @action("Previous", "Left", "Backspace", "Up", icon="back")
    def previous_slide(self) -> None:
        if not self._search:
            self._position = max(self._position - 1, 0)

    @action()
    def press(self, cell: int) -> None:
        self._position = min(self._position + 1, len(self._slides))

    @action("Moves or slides", "M")
    def choose_metric(self, name: str | None = None) -> None:
        if (metric := Metric(pick(_METRICS, self._metric, name))) != self._metric or self._search:
            self._metric = metric
            self._solve_from_here()

    @action("I am lost", "L", icon="camera")
    def lost(self) -> None:
        if self._is_typed():
            self.open(TypeTiles.name)
        else:
            self.ask_for("lost")

    @action("", "Esc")
    def back(self) -> None:
        self.open(TypeTiles.name if self._is_typed() else Check.name)

    def scene(self) -> Scene:
        tiles = self._board().tiles
        marks = [Mark("hint", tiles.index(each.tile), *each) for each in self._slide()]
        plain = replace(self.goal_scene(self._puzzle), picture=None, labels={}, is_goal=False)
        return replace(plain, tiles=tiles, marks=marks, input="cells")

    def photo(self) -> Photo | None:
        if not self._scan:
            return None
        photo = self._scan.arranged(board := self._board())
        spots = list(photo.spots)
        for move in self._slide():
            cell = board.tiles.index(move.tile)
            spots[cell] = spots[cell]._replace(text=_ARROWS[move.direction], look="chosen")
        return replace(photo, spots=spots)

    def top(self) -> list[Part]:
        return [*super().top(), _waiting(self._search) if self._search else self._instruction()]

    def bar(self) -> list[Part]:
        can_go_back = bool(self._position) and not self._search
        can_go_on = self._position < len(self._slides)
        return [
            self.button(self.previous_slide, look="tool", enabled=can_go_back),
            self.button(self.lost, look="tool"),
            self.button(self.next_slide, look="primary", enabled=can_go_on),
        ]

    def panel(self) -> list[Part]:
        return [
            Choice(self.choose_metric.name, "Solution", options(_METRICS), self._metric, "tabs"),
            Text(self._summary, "body"),
            Text(_SLIDES),
        ]

    def _is_typed(self) -> bool:
        return not self._scan and self._puzzle is not self._restored

    def _instruction(self) -> Group:
        if not (slides := self._slides[self._position : self._position + 1 + _AHEAD]):
            caption, now, then = "Well done", "Solved", "If yours is not, press I am lost."
        else:
            caption = f"Slide {self._position + 1} of {len(self._slides)}"
            now, *later = map(self._describe, slides)
            now = now if self._name_of(slides[0]) else now.capitalize()
            then = f"Then {', '.join(later)}" if later else "That is the last one."
        return Group([Figure(caption, now, "instruction"), Text(then, "body", "muted")], "list")

    def _describe(self, slide: tuple[Move, ...]) -> str:
        way = DIRECTION_WORDS[slide[-1].direction]
        if name := self._name_of(slide):
            return f"{name} {way}"
        return f"{way} ({len(slide)} tiles)" if len(slide) > 1 else way

    def _name_of(self, slide: tuple[Move, ...]) -> str:
        """What the tile that pushes the others shows, if that tells it from all the rest."""
        if scan := self._scan:
            piece = scan.board.tiles.index(slide[-1].tile)
            return str(scan.numbers[piece]) if scan.is_numbered else ""
        label = self._puzzle.label(slide[-1].tile)
        return "" if self._puzzle.labels.count(label) > 1 else label

    def _slide(self) -> tuple[Move, ...]:
        return self._slides[self._position] if self._position < len(self._slides) else ()

    def _board(self) -> Board:
        return self._puzzle.start.after(chain(*self._slides[: self._position]))

    def _stop_search(self) -> None:
        if self._search:
            self._search.cancel()

    def _solve_from_here(self) -> None:
        """The slides that the player has made stand, as their own puzzle has had them."""
        self._stop_search()
        self._slides, self._summary = self._slides[: self._position], ""
        puzzle = self._puzzle.at(self._board())
        solver = "auto" if len(puzzle.start.tiles) <= _MOST_PROVEN_CELLS else "fast"
        self._search = self.session.runner.search(solve, puzzle, solver, metric=self._metric)


def _waiting(search: Task[Solution]) -> Card:
    if search.error:
        return Card("No solution", sentence(search.error), "bad", look="coach")
    progress = search.status.progress
    words = "Thinking...", ""
    if progress and progress.preparing:
        words = f"{describe_wait(progress)}...", "They are kept, so the next time is quicker."
    return Card(*words, parts=[Progress("Search", None)], look="coach")
