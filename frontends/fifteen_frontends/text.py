"""Plain prompts, which also work over a pipe: `fifteen play --ui text`."""

import io
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fifteen_core import Board, Game, Puzzle
from fifteen_frontends.app.screens import tutor
from fifteen_frontends.app.screens.moving import WELCOME
from fifteen_frontends.app.screens.new_game import MODES
from fifteen_frontends.app.screens.review import stages_table
from fifteen_frontends.app.screens.summary import after_win
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import (
    count_moves,
    describe_distance,
    describe_move,
    describe_win,
)
from fifteen_kit import LESSONS, Mode, Session, State, format_move, format_moves

_LONGEST_LINE = 200
_MOST_SHOWN = 2000
_SECONDS_PER_MOVE = 0.15
_HELP = """\
Choose a tile by its row x and its column y, both from 0 at the top left.
It slides toward the blank, with any tiles in between. In place of x, you can type:
  slide 7   slide tile 7; give several numbers for several slides
  help      this text, and the goal
  moves     the legal moves, and those made so far
  hint      the next move of a shortest solution; from the tutor, more about its step
  method    the next move of the way that people solve it
  lesson    begin the lessons, or go on with them; 'lesson 3' picks one
  undo      take back a slide
  redo      make it again
  solve     show a solution, move by move
  quit      leave; 'fifteen play --resume' carries on
A move such as {8,'w'} is a tile and the way it goes: n is up, s down, e right and w left."""
_TUTOR_HELP = "Type 'slide 7' to slide tile 7, and 'hint' to hear more about a step."


def play(game: Game) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Bytes that are not text count as a typo.
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    with Session(game) as session:
        _Dialogue(session).run()


class _Dialogue:
    def __init__(self, session: Session) -> None:
        self._session, self._game = session, session.game
        self._line_is_open = False
        self._words: dict[str, Callable[[], None]] = {
            "help": self._help,
            "moves": self._moves,
            "hint": self._hint,
            "method": lambda: self._hint(method=True),
            "undo": lambda: self._try(session.undo, "There is nothing to undo."),
            "redo": lambda: self._try(session.redo, "There is nothing to redo."),
            "solve": self._solve,
        }
        self._words_with_numbers = {"slide": self._slide, "lesson": self._lesson}

    def run(self) -> None:
        self._introduce(self._session.state())
        try:
            while not self._game.won:
                self._turn()
            self._conclude(self._session.state())
        except EOFError:
            pass
        finally:
            if self._line_is_open:
                print()

    def _introduce(self, state: State) -> None:
        mode = state.settings.mode
        if mode is not Mode.CLASSIC:
            self._say(f"{_TUTOR_HELP if mode is Mode.LEARN else MODES[mode]}\n")
        if state.puzzle.goal_name != "standard":
            self._say(f"The goal is {state.puzzle.goal_text}\n")
        self._show()
        is_live = sys.stdin and sys.stdin.isatty() and not state.won
        if is_live and mode is not Mode.LEARN:
            self._say("\nx is the row and y the column, from 0. Type help for more.")
        if mode is Mode.LEARN or (is_live and not state.preferences.welcomed):
            self._say(f"{WELCOME} Type lesson to begin.")
            self._session.set_preferences(welcomed=True)

    def _conclude(self, state: State) -> None:
        self._say(describe_win(state))
        if state.moves_made and state.settings.mode in (Mode.LEARN, Mode.FEWEST):
            state = self._wait(review=True)
            if state.settings.mode is Mode.LEARN:
                self._say(console.columns(stages_table(state).texts()))
            self._say(after_win(state).detail)

    def _turn(self) -> None:
        board = self._game.board
        answer = self._ask("Enter x: ")
        word, *rest = answer.replace(",", " ").split() or [""]
        if answer in self._words:
            self._words[answer]()
        elif word in self._words_with_numbers:
            self._words_with_numbers[word](rest)
        elif (row := _index(answer, board.height)) is None:
            words = ", ".join([*self._words_with_numbers, *self._words, "quit"])
            self._say(f"x is a row from 0 to {board.height - 1}, or one of: {words}.")
        else:
            while (column := _index(self._ask("Enter y: "), board.width)) is None:
                self._say(f"y is a column from 0 to {board.width - 1}.")
            self._session.move(row, column)
            self._show()

    def _show(self) -> None:
        """The board, and the tutor's step. A finished drill leads straight to the next."""
        state = self._session.state()
        if state.settings.boards > 1 and not state.history:
            self._say(f"Board {state.round} of {state.settings.boards}")
        grid = state.puzzle.grid(state.board)
        hidden = re.sub(r"(?!_\s|_$)\S+", lambda tile: "#".rjust(len(tile[0])), grid)
        self._say(hidden if state.hidden else grid)
        if state.drill and state.drill.done:
            praise = tutor.after_drill(state.drill)
            self._say(f"{praise.headline}. {praise.detail}")
            self._session.new_game()
            self._begin_drill()
        elif guidance := state.guidance:
            places = (f"row {row + 1}, column {column + 1}" for row, column in guidance.cells)
            tiles = map(state.puzzle.label, guidance.tiles)
            bound = "; ".join(map("{} goes to {}".format, tiles, places))
            self._say(console.wrapped(f"{guidance.stage}: {guidance.title} ({bound})."))
            if warning := tutor.describe_broken_row(state):
                self._say(warning)

    def _slide(self, numbers: list[str]) -> None:
        puzzle = self._game.puzzle
        for number in numbers or [""]:
            board, state = self._game.board, self._session.state()
            if state.won or state.puzzle is not puzzle or (state.drill and state.drill.done):
                break
            if state.hidden:
                self._say("The tiles are face down: choose one by its x and y.")
                return
            if not (tiles := _tiles_named(number, puzzle, board)):
                numbers_are = f"number, from 1 to {len(board.tiles) - 1}"
                self._say(
                    f"After slide, give a tile's {'label' if puzzle.labels else numbers_are}."
                )
                break
            beside = [move.tile for move in board.legal_moves() if move.tile in tiles]
            if len(movable := beside or [t for t in tiles if board.slide(*board.locate(t))]) > 1:
                self._say(f"More than one {number} can slide: choose one by its x and y.")
                break
            self._session.move(*board.locate(tile := (movable or tiles)[0]))
            if self._game.board == board:
                label = puzzle.label(tile)
                self._say(f"{label} is not in the gap's row or column, so it cannot slide.")
                break
        self._show()

    def _lesson(self, numbers: list[str]) -> None:
        number = _index(" ".join(numbers), len(LESSONS) + 1)
        if numbers and not number:
            self._say("After lesson, give one of these numbers:")
            self._say("\n".join(f"{at:2}  {each.title}" for at, each in enumerate(LESSONS, 1)))
            return
        self._session.start_lesson(LESSONS[number - 1].id if number else None)
        self._say(_TUTOR_HELP)
        self._begin_drill()

    def _begin_drill(self) -> None:
        if drill := self._session.state().drill:
            title, text = tutor.lesson_title(drill), tutor.lesson_text(drill)
            self._say(console.wrapped(f"\n{title}\n{text}\n"))
        self._show()

    def _ask(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        self._line_is_open = True
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        # A terminal echoes the line's end; a pipe does not.
        self._line_is_open = not (line and sys.stdin.isatty() and sys.stdout.isatty())
        answer = line.strip().lstrip("\ufeff").lower()
        if not line or answer in ("quit", "exit", "q"):
            raise EOFError
        return answer

    def _say(self, text: object) -> None:
        print(f"\n{text}" if self._line_is_open else text, flush=True)
        self._line_is_open = False

    def _try(self, command: Callable[[], None], otherwise: str) -> None:
        before = self._game.board
        command()
        if self._game.board == before:
            self._say(otherwise)
        else:
            self._show()

    def _help(self) -> None:
        self._say(f"{_HELP}\nThe goal:\n{self._game.puzzle.grid()}")

    def _moves(self) -> None:
        if self._session.state().hidden:
            self._session.reveal()
        made, listed = self._game.moves, partial(format_moves, labels=self._game.puzzle.labels)
        self._say(f"Legal moves: {listed(self._game.board.legal_moves())}")
        self._say(f"Made so far ({len(made)}): {listed(made)}")

    def _wait(self, *, review: bool = False) -> State:
        with ProgressDisplay() as display:
            return self._session.wait(display, review=review)

    def _hint(self, *, method: bool = False) -> None:
        self._session.ask_hint(method=method)
        state = self._wait()
        if state.hint:
            row, column = state.board.locate(state.hint.tile)
            move = describe_move(state.hint, state.puzzle.labels)
            hint = f"Hint: move {move} (x={row}, y={column})."
            if state.settings.mode is Mode.LEARN and not state.puzzle.labels:
                hint = f"Hint: move {move} (type: slide {state.hint.tile})."
            if state.guidance:
                self._say(f"{hint} The step is: {state.guidance.title}.")
            elif state.advice:
                self._say(f"{hint} The goal is {describe_distance(state.advice)} away.")
        elif answer := tutor.tutor_says(state):
            self._say(console.wrapped(answer.detail))
        else:
            self._say(console.plain(state.coach.error))

    def _solve(self) -> None:
        self._session.solve()
        state, playback = self._wait(), self._session.playback
        if not (state.solution and playback):
            self._say(console.plain(state.solving.error))
            return
        moves, puzzle = state.solution.moves, state.puzzle
        kind = (
            "A shortest solution" if state.solution.optimal else "A solution, not proven shortest"
        )
        self._say(
            f"{kind} ({count_moves(len(moves))}): {format_moves(moves, 'list', puzzle.labels)}"
        )
        if len(moves) > _MOST_SHOWN:
            self._say("That is too long to show move by move.")
            self._session.cancel()
            return
        for number, move in enumerate(moves, 1):
            if sys.stdout.isatty():
                time.sleep(_SECONDS_PER_MOVE)
            playback.seek(number)
            shown = format_move(move, puzzle.labels)
            self._say(f"\n{number}: {shown}\n{puzzle.grid(playback.board)}")
        self._session.keep_moves()
        if not self._game.won or self._session.state().drill:
            self._show()


def _tiles_named(word: str, puzzle: Puzzle, board: Board) -> list[int]:
    if puzzle.labels:
        return [tile for tile in board.tiles if tile and puzzle.label(tile).lower() == word]
    return [tile] if (tile := _index(word, len(board.tiles))) else []


def _index(answer: str, count: int) -> int | None:
    return int(answer) if answer.isascii() and answer.isdigit() and int(answer) < count else None
