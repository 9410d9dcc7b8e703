"""Enter a board on the grid, by typing numbers or swapping tiles."""

from collections import deque
from dataclasses import replace
from functools import partial

from fifteen_core import Board, Direction, Puzzle
from fifteen_frontends.app.actions import Action, action
from fifteen_frontends.app.parts import Card, Group, Part, Text
from fifteen_frontends.app.screen import Context
from fifteen_frontends.app.screens.draft import Draft
from fifteen_frontends.app.screens.moving import describe_mending
from fifteen_frontends.app.screens.shape import ShapeScreen
from fifteen_frontends.app.view import Mark, Scene
from fifteen_kit import mend

_ARROWS = "Up", "Left", "Down", "Right"
_HELP = (
    "Type numbers, with 0 for the gap, or paste a board. "
    "To swap tiles, drag one, or use Shift and an arrow key."
)
_UNSOLVABLE = "Look for a typing slip, such as two numbers swapped."
_MOST_UNDONE = 50


class Editor(ShapeScreen):
    name, title, icon, keys = "enter", "Enter board", "edit", ("E",)
    # The game's own board is in sight here, and a stopped clock would be free time to plan.
    hides_board = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._draft = Draft((), 1)
        self._given: list[int | None] = []
        """The cells as the game gave them. Any others are the player's work, and are kept."""
        self._earlier: deque[Draft] = deque(maxlen=_MOST_UNDONE)
        self._grabbed = 0
        self._judged: tuple[object, Puzzle | None] = None, None

    def enter(self) -> None:
        if self._draft.cells == self._given:
            self._take_game()

    def follow(self) -> None:
        if self.context.pasted:
            (board, puzzle), self.context.pasted = self.context.pasted, None
            if puzzle:
                self.load_shape(puzzle)
            elif self.example.labels:
                self.load_shape(Puzzle(board))
            self._load(board)

    def draft(self) -> tuple[Puzzle, Draft] | None:
        return None if self._draft.cells == self._given else (self.example, self._draft)

    def restore(self, draft: tuple[Puzzle, Draft]) -> None:
        example, self._draft = draft
        self.load_shape(example)

    def reshaped(self) -> None:
        if self.size != self._draft.size:
            self._load(self.example.goal)

    @action("Type a number", *"0123456789", values=range(10))
    def type_digit(self, digit: int) -> None:
        if self.example.labels:
            self.notify(
                "these tiles have labels: swap them, or choose another goal to type numbers"
            )
        else:
            self._draft.type_digit(digit % 10)

    @action("Next cell", "Space", "comma", "slash")
    def end_number(self) -> None:
        self._draft.end_number()

    @action("Erase", "Backspace")
    def erase_back(self) -> None:
        self._draft.erase_back()

    @action("", "Delete")
    def erase(self) -> None:
        self._draft.erase()

    @action("", *_ARROWS, values="nwse")
    def step_cursor(self, direction: str) -> None:
        self._draft.step(*Direction(direction).step)

    @action("Swap tiles", *(f"Shift+{arrow}" for arrow in _ARROWS), values="nwse")
    def carry_tile(self, direction: str) -> None:
        self._draft.step(*Direction(direction).step, carry=True)

    @action()
    def press(self, cell: int) -> None:
        self._draft.go(cell)
        self._grabbed = self._draft.cursor

    @action()
    def drag(self, cell: int) -> None:
        """The grabbed tile trades places with the one under the pointer, and with no other."""
        cells = range(len(self._draft.cells))
        if cell != self._draft.cursor and cell in cells and self._grabbed in cells:
            self._draft.swap(self._grabbed)
            self._draft.swap(cell)

    @action("Clear", "C", icon="close")
    def clear(self) -> None:
        self._replace(Draft([None] * len(self._draft.cells), self._draft.width))

    @action("In order", "O", icon="goal")
    def put_in_order(self) -> None:
        self._load(self.example.goal)

    def _take_game(self) -> None:
        state = self.state
        self.load_shape(state.puzzle)
        # A board that is out of sight stays so.
        self._load(state.puzzle.goal if state.paused or state.hidden else state.board)
        self._given = list(self._draft.cells)

    take_game = Action("My game's board", ["G"], _take_game)

    @action("The board before", "{undo}", "Ctrl+Z", icon="undo")
    def take_back(self) -> None:
        """Undo whatever replaced the whole board, such as Clear, another size or a paste."""
        if self._earlier:
            self._draft = self._earlier.pop()
            self.resize(self._draft.size)

    @action("Mend the board", "F")
    def mend(self) -> None:
        if (puzzle := self._playable()) and not puzzle.solvable:
            self._load(mend(puzzle).puzzle.start)

    @action("Solve it", "V", icon="solve")
    def solve(self) -> None:
        if (puzzle := self._playable()) and puzzle.solvable:
            self.replace_game("Solve this board", partial(self._start, puzzle), "solve")

    @action("Play it", "Enter", icon="play")
    def play(self) -> None:
        if puzzle := self._playable():
            self.replace_game("Play this board", partial(self._start, puzzle))

    def scene(self) -> Scene:
        puzzle, draft, labels = self._puzzle(), self._draft, self._draft.labels()
        return replace(
            self.goal_scene(puzzle or self.example),
            tiles=[0 if at in labels else tile or 0 for at, tile in enumerate(draft.cells)],
            picture=None,
            is_goal=False,
            labels=labels,
            marks=[Mark("cursor", draft.cursor)],
            input="cells",
        )

    def bar(self) -> list[Part]:
        puzzle = self._playable()
        return [
            self.button(self.clear, look="tool"),
            self.button(self.put_in_order, look="tool"),
            self.button(self.solve, look="tool", enabled=bool(puzzle and puzzle.solvable)),
            self.button(self.play, look="primary", enabled=bool(puzzle)),
        ]

    def panel(self) -> list[Part]:
        digits = [self.button(self.type_digit, n % 10, label=str(n % 10)) for n in range(1, 11)]
        erase, onward = self.button(self.erase_back), self.button(self.end_number, label="Next")
        before = self.button(self.take_back, enabled=bool(self._earlier))
        return [
            Group([*digits[:5], erase, *digits[5:], onward], "keypad"),
            self._verdict(),
            self.shape_fields(),
            Group([before, self.button(self.take_game)]),
            Text(_HELP),
        ]

    def _verdict(self) -> Card:
        draft, puzzle = self._draft, self._puzzle()
        if not puzzle:
            number = draft.cells[draft.cursor]
            typing = [f"If {number} is the whole number, press Space or Next."] * draft.is_typing
            return Card("Not a board yet", "\n".join(typing or draft.faults()), "bad", look="coach")
        if not self._playable():
            return Card(
                "Already solved", "This is the goal. Swap or retype some tiles.", look="coach"
            )
        if puzzle.solvable:
            return Card("Solvable", "Every tile is there once.", "good", look="coach")
        mending = self.button(self.mend, label=describe_mending(puzzle))
        return Card("Not solvable", _UNSOLVABLE, "bad", [mending], look="coach")

    def _load(self, board: Board) -> None:
        self._replace(Draft(board.tiles, board.width))

    def _replace(self, draft: Draft) -> None:
        if self._draft.cells not in ([], draft.cells):
            self._earlier.append(self._draft)
        self._draft = draft
        self.resize(draft.size)

    def _start(self, puzzle: Puzzle) -> None:
        self.session.start(puzzle)
        self.context.entered_game = self.session.id
        self._given = list(self._draft.cells)

    def _puzzle(self) -> Puzzle | None:
        """Kept between views, as a large board takes a while to check."""
        subject = tuple(self._draft.cells), self._draft.width, self.goal
        if subject != self._judged[0]:
            board = self._draft.board
            self._judged = subject, Puzzle(board, self.goal) if board else None
        return self._judged[1]

    def _playable(self) -> Puzzle | None:
        puzzle = self._puzzle()
        return puzzle if puzzle and not puzzle.solved else None
