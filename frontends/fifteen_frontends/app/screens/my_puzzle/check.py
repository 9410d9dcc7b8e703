"""Shows how the image was read, and lets the player mend that."""

from dataclasses import replace
from functools import partial

from fifteen_core import Direction, Size, goal_boards
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Card, Choice, Group, Number, Part, Point, Progress, Text
from fifteen_frontends.app.photo import Box, Look, Photo, Spot
from fifteen_frontends.app.scan import Request, Scan
from fifteen_frontends.app.screen import Question, options, pick
from fifteen_frontends.app.screens.my_puzzle.give import Give, ImageScreen
from fifteen_frontends.app.screens.my_puzzle.verdict import GOALS, can_solve, verdict

_ARROWS = "Up", "Left", "Down", "Right"
_SIDES = 2, 10
_VIEWS = {"board": "Board", "whole": "Whole image", "order": "Put in order"}
_ON_IMAGE = (
    "Tap a tile to give it another number, or two tiles to swap their numbers. "
    "If the grid is not on the board, drag its corners."
)
_IN_ORDER = "This is how it will end. Drag a piece to where it belongs, or tap two to swap them."
_ALIKE = "Some pieces look alike, so they may end in each other's places."
_UNSURE = "The reading is not certain, and one wrong tile makes the solution useless."


class Check(ImageScreen):
    name, title = "check-image", "Check the reading"
    _view = "board"
    _frame = Box(0, 0, 1, 1)
    _shown: Scan | None = None
    _chosen: int | None = None
    """A cell of the view in sight."""
    _typed: tuple[int, Scan] | None = None
    """The number just typed for that cell, which a digit may lengthen, and the scan before it."""

    def enter(self) -> None:
        self.scanner.last_screen = self.name

    def follow(self) -> None:
        if not (self.scanner.scan or self.scanner.is_reading):
            self.scanner.last_screen = "follow" if self.scanner.confirmed else ""
            return self.open(Give.name)
        self.scanner.update(self.session)
        scan, before = self.scanner.scan, self._shown
        # Until the first reading has come, a board beside the panel would be taken for it.
        self._shown, self.layout = scan, "side" if scan else "page"
        if not scan or (before and before.straightened == scan.straightened):
            return None
        self._choose(None)
        if not (before and before.request.image == scan.request.image and scan.request.corners):
            self._show(scan, "order" if scan.is_guess else "board" if scan.is_found else "whole")
        # The image must not shift between the drags of two corners, unless one has left the frame.
        elif not all(map(self._frame.holds, scan.corners)):
            self._show(scan, "whole")
        return None

    @property
    def _scan(self) -> Scan | None:
        """None while a reading is on its way, which would replace any change."""
        return None if self.scanner.is_reading else self.scanner.scan

    # Mending tiles

    @action()
    def press(self, cell: int) -> None:
        if self._chosen is None or self._typed:
            self._choose(cell)
        else:
            self._swap(self._chosen, cell)

    @action()
    def drop(self, cell: int, other: int) -> None:
        self._swap(cell, other)

    @action("Choose a tile", *_ARROWS, values="nwse")
    def step_cursor(self, direction: str) -> None:
        self._choose(self._beside(direction))

    @action("Swap tiles", *(f"Shift+{arrow}" for arrow in _ARROWS), values="nwse")
    def carry_tile(self, direction: str) -> None:
        other = self._beside(direction)
        self._swap(self._chosen or 0, other)
        self._choose(other)

    @action("Type its number", *"0123456789", values=range(10))
    def type_digit(self, digit: int) -> None:
        if not (scan := self._scan) or self._chosen is None or self._view == "order":
            return
        typed, before = self._typed or (0, scan)
        number = 10 * typed + digit
        if number not in scan.possible_numbers:
            number = digit
        if number in scan.possible_numbers:
            # An earlier digit has taken its number from another tile, which gets it back.
            self.scanner.change(before.with_number(self._chosen, number), amends=scan != before)
            self._typed = number, before

    @action("It is right", icon="tick")
    def choose_number(self, number: str) -> None:
        if (scan := self._scan) and self._chosen is not None and self._view != "order":
            if number in map(str, scan.possible_numbers):
                self.scanner.change(scan.with_number(self._chosen, int(number)))
            self._choose(None)

    @action()
    def choose_goal(self, name: str) -> None:
        if (scan := self._scan) and name in GOALS:
            self._choose(None)
            self.scanner.change(replace(scan, goal=goal_boards(name, *scan.board.size)[0]))

    @action("Undo", "{undo}", "Ctrl+Z", icon="undo")
    def take_back(self) -> None:
        self._choose(None)
        self.scanner.undo()

    # Reading again

    @action()
    def move_corner(self, index: int, x: int, y: int) -> None:
        if request := self._request():
            box, corners = request.image.box, self._corners()
            place = min(max(x, 0), box.width), min(max(y, 0), box.height)
            moved = tuple(place if at == index else each for at, each in enumerate(corners))
            self.scanner.read_again(request._replace(corners=moved))

    @action()
    def set_width(self, width: int) -> None:
        self._resize((width, self._size()[1]))

    @action()
    def set_height(self, height: int) -> None:
        self._resize((self._size()[0], height))

    @action("Solved picture...", "R", icon="goal")
    def toggle_reference(self) -> None:
        if (request := self._request()) and request.reference:
            self.scanner.read_again(request._replace(reference=None))
        elif request:
            self.ask_for("reference")

    # Going on

    @action("Next view", "M")
    def choose_view(self, name: str | None = None) -> None:
        if scan := self.scanner.scan:
            self._show(scan, pick(_VIEWS, self._view, name))

    @action("New image", "O", icon="camera")
    def new_image(self) -> None:
        self.ask_for("another")

    @action("Solve it", "Enter", icon="solve")
    def solve(self) -> None:
        if (scan := self._scan) and can_solve(scan):
            go = partial(self._confirm, scan)
            if scan.is_sure:
                return go()
            self.ask(Question("Is every tile right?", _UNSURE, "Let me check", "Yes, solve it", go))
        return None

    # Drawing

    def photo(self) -> Photo | None:
        if not (scan := self.scanner.scan):
            return None
        if self._view == "order":
            # In a mere guess every piece is doubtful, and the marks would only hide the picture.
            photo, doubtful = scan.arranged(scan.goal), () if scan.doubts else scan.doubtful
            spots = [
                photo.spots[cell]._replace(look=self._look(cell, piece in doubtful))
                for cell, piece in enumerate(scan.in_order)
            ]
            return replace(photo, spots=spots, draggable=True)
        spots = []
        for cell, number in enumerate([] if self.scanner.is_reading else scan.numbers):
            is_doubtful = cell in scan.doubtful
            text = "" if scan.is_empty and number else f"{number or 'gap'}{'?' * is_doubtful}"
            spots.append(Spot(scan.cells[cell], None, text, self._look(cell, is_doubtful)))
        return Photo(scan.request.image, self._frame, spots, handles=self._corners())

    def top(self) -> list[Part]:
        reading = Card("Reading the image...", parts=[Progress("Reading", None)], look="coach")
        return [*super().top(), verdict(self._scan) if self._scan else reading]

    def bar(self) -> list[Part]:
        scan = self._scan
        return [
            self.button(self.take_back, look="tool", enabled=bool(scan and self.scanner.earlier)),
            self.button(self.new_image, look="tool"),
            self.button(self.solve, look="primary", enabled=bool(scan and can_solve(scan))),
        ]

    def panel(self) -> list[Part]:
        if not (scan := self.scanner.scan):
            return []
        width, height = self._size()
        fields: list[Part] = [
            Number(self.set_width.name, "Width", width, *_SIDES),
            Number(self.set_height.name, "Height", height, *_SIDES),
        ]
        if scan.is_numbered:
            goal = scan.puzzle.goal_name or ""
            goals = options(GOALS if goal in GOALS else GOALS | {goal: "My own"})
            fields.append(Choice(self.choose_goal.name, "Goal", goals, goal))
        reference = self.button(self.toggle_reference)
        if scan.request.reference:
            reference = replace(reference, label="Forget the solved picture", icon="close")
        views = Choice(self.choose_view.name, "View", options(_VIEWS), self._view, "tabs")
        # What is likelier to be needed comes first, where a phone shows it without scrolling.
        rows = [Group(fields), Group([reference])][:: 1 if scan.is_numbered else -1]
        help = Text(_IN_ORDER if self._view == "order" else _ON_IMAGE)
        alike = [] if scan.puzzle.one_goal else [Text(_ALIKE)]
        return [self._number_menu(scan) or views, *rows, help, *alike]

    def _number_menu(self, scan: Scan) -> Group | None:
        if self._chosen is None or self._view == "order":
            return None
        numbers = options({str(each): str(each or "the gap") for each in scan.possible_numbers})
        label = "This tile is" if scan.is_numbered else "This piece is number"
        number = str(scan.numbers[self._chosen])
        menu = Choice(self.choose_number.name, label, numbers, number)
        return Group([menu, self.button(self.choose_number, number)])

    def _look(self, cell: int, is_doubtful: bool) -> Look:
        return "chosen" if cell == self._chosen else "doubtful" if is_doubtful else ""

    # Helpers

    def _show(self, scan: Scan, view: str) -> None:
        self._choose(None)
        self._view = view
        corners = scan.corners if view == "board" else scan.request.image.box.corners
        self._frame = Box.around(corners)

    def _choose(self, cell: int | None) -> None:
        is_cell = self._scan and cell in range(len(self._scan.cells))
        self._chosen, self._typed = cell if is_cell else None, None

    def _beside(self, direction: str) -> int:
        if self._chosen is None:
            return 0
        (width, height), (down, right) = self._size(), Direction(direction).step
        row, column = divmod(self._chosen, width)
        is_inside = 0 <= row + down < height and 0 <= column + right < width
        return self._chosen + (down * width + right) * is_inside

    def _swap(self, cell: int, other: int) -> None:
        self._choose(None)
        if not (scan := self._scan) or cell == other or {cell, other} - {*range(len(scan.cells))}:
            return
        if self._view == "order":
            self.scanner.change(scan.with_homes_swapped(cell, other).checked(scan.in_order[cell]))
        else:
            self.scanner.change(scan.with_numbers_swapped(cell, other).checked(cell, other))

    def _request(self) -> Request | None:
        """The latest for the image in sight. None while another image is on its way."""
        return self.scanner.asked or (self._scan.request if self._scan else None)

    def _corners(self) -> tuple[Point, ...]:
        asked, scan = self.scanner.asked, self.scanner.scan
        return (asked.corners if asked else None) or (scan.corners if scan else ())

    def _size(self) -> Size:
        asked, scan = self.scanner.asked, self.scanner.scan
        return (asked.size if asked else None) or (scan.board.size if scan else (4, 4))

    def _resize(self, size: Size) -> None:
        if (request := self._request()) and size != self._size():
            self.scanner.read_again(request._replace(size=size))

    def _confirm(self, scan: Scan) -> None:
        self.scanner.confirmed = scan
        self.open("follow")
