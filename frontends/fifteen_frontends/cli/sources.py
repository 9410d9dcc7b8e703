"""Where a command's boards come from: its arguments, a file, or standard input."""

import os
import re
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, cast

import typer

from fifteen_core import GOALS, Board, InvalidBoardError, Puzzle, plugins
from fifteen_frontends.cli import options
from fifteen_frontends.cli.destinations import OutputError
from fifteen_frontends.cli.parameters import Command, group, option
from fifteen_frontends.common import console
from fifteen_kit import Entry, Peeked

if TYPE_CHECKING:
    from fifteen_kit.formats.reader import Entries

STANDARD_INPUT = Path("-")

Read = Callable[[IO[Any]], Iterator[Entry]]

_MOST_ALIKE, _MOST_LOOKED_AT = 5, 10
_SAMPLE = 1 << 22
_PLAIN = r"(?:[1-9]?[0-9][ /]){8,}[1-9]?[0-9]"


def _refuse_options(context: typer.Context, words: list[str] | None) -> list[str] | None:
    """Under `takes_board`, a mistyped option arrives among the board's words."""
    for word in words or ():
        if re.match("--?[a-zA-Z][a-zA-Z-]*(=|$)", word) and not context.resilient_parsing:
            from difflib import get_close_matches

            name = word.partition("=")[0]
            known = [option for known in context.command.params for option in known.opts]
            if name in known:
                context.fail(f"{name} must come before the --, which ends the options.")
            close = get_close_matches(name, [*known, "--help"], 1, cutoff=0.7)
            guess = f" Did you mean {close[0]}?" if close else ""
            context.fail(f"No such option: {name[:40]}.{guess}")
    return words


class BoardInput(NamedTuple):
    """The argument and the options of every command that reads boards."""

    board: list[str] | None = typer.Argument(
        None,
        metavar="BOARD",
        help="Tiles row by row, 0 for the blank: '1 2 3/4 5 6/7 0 8'.",
        callback=_refuse_options,
    )
    goal: str | None = options.GOAL
    size: str | None = options.SIZE
    file: Path | None = option(
        "--file FILE", "Boards as text, or an image of one; - is standard input."
    )
    reference: Path | None = option(
        "--reference FILE", "The solved picture, for an image of a picture puzzle."
    )
    corners: str | None = option(
        "--corners X,Y,...", "The board's four in the image, from its top left."
    )
    column: str | None = option("--column NAME", "The column or JSON key that holds the boards.")
    goal_column: str | None = option("--goal-column NAME", "The one that holds the goals.")
    input_format: str | None = option("--input-format NAME", "One that 'fifteen plugins' lists.")
    encoding: str | None = option("--encoding NAME", "The file's, such as cp1250, if not Unicode.")

    @property
    def is_named(self) -> bool:
        """Whether there is a board or a file, as against a standard input that may be empty."""
        return bool(self.board or self.file or self.reference or self.corners)

    def entries(self, moves_column: str | None = None, wait: bool = True) -> Iterator[Entry]:
        """The boards in the arguments, or else in the file, or else on a redirected standard input.

        Only the last may hold none. Without `wait`, a program gets each line's answer at once.
        """

        def read(source: IO[Any]) -> Iterator[Entry]:
            from fifteen_kit import read_puzzles

            entries = read_puzzles(
                source,
                size=self.size or None,
                goal=self.goal,
                column=self.column,
                goal_column=self.goal_column,
                moves_column=moves_column,
                format=self.input_format,
                encoding=self.encoding,
                wait=wait or bool(self.board),
            )
            return _with_notes_shown(entries)

        if puzzle := self._plainly_typed():
            yield Entry(1, None, puzzle)
            return
        if self.board and self.file:
            raise InvalidBoardError("give a board or --file, not both")
        if self.board or (not self.file and sys.stdin.isatty()):
            self._refuse_image_options()
            yield from _entries_in_words(self.board, read) if self.board else ()
            return
        with _opened(self.file) as stream:
            if (peeked := Peeked(stream)).is_image:
                yield self._entry_in_image(peeked, read)
                return
            self._refuse_image_options()
            entry = None
            for entry in read(cast(IO[bytes], peeked)):
                yield entry
            if self.file and entry is None:
                raise InvalidBoardError(f"{self.file} holds no boards")

    def _plainly_typed(self) -> Puzzle | None:
        """A board as Fifteen prints it. Importing the readers would take longer than solving it."""
        words, others = self.board or [], self._replace(board=None, goal=None)
        is_usual = self.goal in (None, *GOALS) and all(each is None for each in others)
        if is_usual and len(words) == 1 and re.fullmatch(_PLAIN, words[0]):
            # A plugin's format is asked before ours, and a reader has more to say of a fault.
            with suppress(InvalidBoardError):
                return None if plugins().formats else Puzzle(Board.parse(words[0]), self.goal)
        return None

    def _refuse_image_options(self) -> None:
        if self.reference or self.corners:
            raise InvalidBoardError("--reference and --corners go with an image, given by --file")

    def _entry_in_image(self, image: Peeked, read: Read) -> Entry:
        from fifteen_frontends.cli import images

        try:
            text = images.board_text(image, self.reference, self.corners, self.size)
        except InvalidBoardError as error:
            return Entry(0, None, None, error)
        entry = next(read(StringIO(text)))
        if entry.puzzle and not entry.puzzle.solvable:
            console.note(images.MISREAD)
        return replace(entry, line=0)

    def count_lines(self) -> int | None:
        """About how many lines the input has, or None for a pipe."""
        if self.board:
            return 0
        if not (status := self._status()):
            return None
        with open(source := self._opener(), "rb", 0, closefd=isinstance(source, str)) as stream:
            start = stream.tell()
            breaks = sum(stream.read(1 << 16).count(b"\n") for _ in range(_SAMPLE >> 16))
            sampled = stream.tell() - start
            stream.seek(start)
        return breaks * (status.st_size - start) // max(1, sampled)

    def refuse_as_output(self, name: str, path: Path) -> None:
        if (status := self._status()) and path.exists() and os.path.samestat(status, path.stat()):
            raise OutputError(f"{path} is the input too: choose another {name}")

    def _status(self) -> os.stat_result | None:
        """What the system says of the input, if that is a regular file."""
        with suppress(OSError, ValueError, AttributeError):
            status = os.stat(self._opener())  # noqa: PTH116
            return status if stat.S_ISREG(status.st_mode) else None
        return None

    def _opener(self) -> int | str:
        return sys.stdin.fileno() if self.file in (None, STANDARD_INPUT) else str(self.file)

    def puzzle(self) -> Puzzle:
        return only_puzzle(self.entries())


def takes_board(command: Command) -> Command:
    """Gives a command the options of `BoardInput`, in its parameter `boards`."""
    command = group("boards", BoardInput)(command)
    # A board's words may begin with a dash, as the blanks `-` and `-1` do.
    vars(command)["settings"] = {"context_settings": {"ignore_unknown_options": True}}
    return command


def only_puzzle(given: Iterable[Entry]) -> Puzzle:
    """The puzzle of a command that takes exactly one."""
    entries = list(islice(given, _MOST_LOOKED_AT))
    if error := next((entry.error for entry in entries if entry.error), None):
        raise error
    match entries:
        case [Entry(puzzle=Puzzle() as puzzle)]:
            return puzzle
        case []:
            raise InvalidBoardError("give a board; 'fifteen scramble' prints a random one")
    raise InvalidBoardError("this command takes one board")


def _opened(file: Path | None) -> AbstractContextManager[IO[bytes]]:
    if file and file != STANDARD_INPUT:
        return file.open("rb", buffering=0)
    # A thread that waits inside standard input's buffer would hold its lock at exit.
    return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))


def _entries_in_words(words: list[str], read: Read) -> list[Entry]:
    """The boards in a command's arguments: at least one entry."""
    # Arguments that each hold several tiles are rows, or boards.
    joint = "\n" if all(len(word.split()) > 1 for word in words) else " "
    text = StringIO(joint.join(words).replace("\\n", "\n"))
    entries = list(read(text))
    entries = entries or [Entry(1, None, None, InvalidBoardError("the board has no tiles"))]
    if len(words) == 1 and entries[0].error and os.path.isfile(words[0]):  # noqa: PTH113
        raise InvalidBoardError(f"{words[0]} is a file, not a board: --file reads boards from one")
    return entries


def _with_notes_shown(entries: "Entries") -> Iterator[Entry]:
    """Every kind of note is shown, but only the first few that differ in what they quote."""
    seen, kinds = 0, Counter[str]()
    while True:
        entry = next(entries, None)
        for note in entries.notes[seen:]:
            kind = re.sub(r"""['"].*['"]|\d+""", "", note)
            seen, kinds[kind] = seen + 1, kinds[kind] + 1
            if kinds[kind] <= _MOST_ALIKE:
                more = "; further notes like this are not shown" * (kinds[kind] == _MOST_ALIKE)
                console.note(f"note: {note}{more}")
        if entry is None:
            return
        yield entry
