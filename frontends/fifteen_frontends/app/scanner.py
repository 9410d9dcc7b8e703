"""What the screens of Solve my puzzle share: the scans so far, and the reading under way."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

from fifteen_core import Puzzle
from fifteen_frontends.app.photo import ImageSource, Pixels
from fifteen_frontends.app.scan import Request, Scan
from fifteen_kit import Session, Task

Wanted: TypeAlias = Literal["puzzle", "another", "lost", "reference"]

_MOST_UNDONE, _MOST_IMAGES = 40, 3


class Scanner:
    def __init__(self) -> None:
        self.scan: Scan | None = None
        self.earlier: deque[Scan] = deque(maxlen=_MOST_UNDONE)
        self.confirmed: Scan | Puzzle | None = None
        """The scan, or the typed puzzle, whose solution the player follows."""
        self.wanted: Wanted = "puzzle"
        """What the next image will be taken for."""
        self.last_screen = ""
        self.asked: Request | None = None
        """What is being read, if its image is that of the scan."""
        self._next: Callable[[], Scan] | None = None
        self._task: Task[Scan] | None = None

    @property
    def is_reading(self) -> bool:
        return bool(self._next or self._task)

    def take_image(self, source: ImageSource) -> None:
        self.asked = None
        if self.scan and self.wanted == "reference":
            self._next = partial(_read_with_reference, source, self.scan.request)
        elif isinstance(self.confirmed, Scan) and self.wanted == "lost":
            self._next = partial(_read_when_lost, source, self.confirmed)
        else:
            reference = self.scan.request.reference if self.scan else None
            self._next = partial(_read_new, source, reference)

    def read_again(self, request: Request) -> None:
        self.asked, self._next = request, partial(_read_like, request, self.scan)

    def update(self, session: Session) -> None:
        """Raises the error of a reading that has failed.

        A reading cannot be stopped, so one runs at a time, and only the last one asked for waits.
        """
        if (task := self._task) and task.done:
            self._task = None
            if not self._next:
                self.asked = None
                if task.error:
                    raise task.error
                self.change(task.result)
        if self._next and not self._task:
            read, self._next = self._next, None
            self._task = session.runner.start(lambda _: session.runner.call(read))

    def change(self, scan: Scan | None, *, amends: bool = False) -> None:
        """A change that amends the last one is undone together with it."""
        if self.scan and scan != self.scan and not (amends and self.earlier):
            self.earlier.append(self.scan)
        self.scan = scan
        # Each image takes up to 12 MB.
        while len({each.request[:2] for each in self.earlier}) > _MOST_IMAGES:
            self.earlier.popleft()

    def undo(self) -> None:
        if self.earlier and not self.is_reading:
            self.scan = self.earlier.pop()


def _read_with_reference(source: ImageSource, request: Request) -> Scan:
    return Scan.read(request._replace(reference=Pixels.load(source)))


def _read_like(request: Request, before: Scan | None) -> Scan:
    """Numbers do not show their goal, so the one that the player has chosen is kept."""
    scan = Scan.read(request)
    is_like = before and before.is_numbered and _kind(before) == _kind(scan)
    return replace(scan, goal=before.goal) if before and is_like and scan.is_numbered else scan


def _kind(scan: Scan) -> object:
    return scan.board.size, scan.left_out


def _read_when_lost(source: ImageSource, before: Scan) -> Scan:
    """It is the same puzzle, so pieces that were put in order by hand serve as its picture."""
    image = Pixels.load(source)
    if before.is_numbered:
        return _read_like(Request(image), before)
    reference = before.request.reference or before.solved_picture()
    scan = Scan.read(Request(image, reference, size=before.board.size))
    plain = None if _is_match(scan) else Scan.read(Request(image))
    return plain if plain and plain.is_numbered else scan


def _read_new(source: ImageSource, reference: Pixels | None) -> Scan:
    """The last solved picture is kept for as long as it matches."""
    image = Pixels.load(source)
    scan = Scan.read(Request(image, reference))
    return Scan.read(Request(image)) if reference and not _is_match(scan) else scan


def _is_match(scan: Scan) -> bool:
    return scan.is_found and 2 * len(scan.doubtful) < len(scan.cells)
