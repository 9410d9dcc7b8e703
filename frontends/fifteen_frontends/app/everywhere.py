"""What can be done on every screen."""

from functools import partial

from fifteen_core import FifteenError, Puzzle, UnsupportedError
from fifteen_frontends.app.actions import Action, action
from fifteen_frontends.app.parts import Button
from fifteen_frontends.app.screen import Context, Screen
from fifteen_frontends.app.screens.moving import MovingScreen
from fifteen_frontends.common.wording import as_scramble
from fifteen_kit import PlayedBoard, format_moves, read_link, read_pasted


class Everywhere(Screen):
    """It is never shown. Its actions come after those of the screen that is."""

    name, title = "everywhere", "Everywhere"

    # These have no method, as only a frontend can carry them out.
    zoom = Action("Zoom", ["Z"], icon="zoom")
    read_out = Action("Read the board out", ["X"])
    paste = Action("Paste", ["Ctrl+V"])
    next_control = Action("Next control", ["Tab"])
    quit = Action("Quit", ["Q", "Ctrl+Q"])
    stop_server = Action("Stop the server")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._openers = {
            name: Action(s.title, s.keys, partial(_toggle, name), icon=s.icon, name=f"open_{name}")
            for name, s in context.screens.items()
            if s.icon
        }
        self.actions = {each.name: each for each in self._openers.values()} | self.actions

    def tools(self) -> list[Button]:
        if "menu" in self._openers:
            few = self._openers["menu"], self._openers["keys"], self.quit
            return [self.button(each, look="tool") for each in few]
        first, *others, last = (
            self.button(opener, look="tool", pressed=name == self.context.route)
            for name, opener in self._openers.items()
        )
        return [first, *others, self.button(self.switch_theme, look="tool"), last]

    @action()
    def show(self, route: str) -> None:
        # Which of the game's own screens is shown is for the game to say.
        if route and isinstance(self.context.screens.get(route), MovingScreen | None):
            raise UnsupportedError(f"there is no screen {route[:20]!r}")
        self.open(route)

    @action("Back", "Esc")
    def back(self) -> None:
        if not self.context.route:
            self.session.close_solve()
        self.open()

    @action("Theme", "T", icon="theme")
    def switch_theme(self) -> None:
        is_dark = (self.state.preferences.theme or self.host.usual_theme) == "dark"
        self.session.set_preferences(theme="light" if is_dark else "dark")

    @action("Board only", "F11", "O")
    def toggle_bare(self) -> None:
        self.session.set_preferences(board_only=not self.state.preferences.board_only)

    @action("Copy the board", "Ctrl+C")
    def copy_board(self) -> None:
        scene = self.context.screen.scene_in_sight()
        self._copy("board", scene and scene.board and as_scramble(scene.puzzle.at(scene.board)))

    @action("Copy the scramble", "Ctrl+B")
    def copy_scramble(self) -> None:
        self._copy("scramble", not self.state.hidden and as_scramble(self.state.shared_solve[0]))

    @action("Copy the solution", "Ctrl+S")
    def copy_solution(self) -> None:
        self._copy("solution", self._moves("slidysim"))

    @action("Copy it as a list", "Ctrl+L")
    def copy_list(self) -> None:
        self._copy("solution", self._moves("list"))

    @action()
    def copy_text(self, text: str) -> None:
        self._copy("text", text)

    @action()
    def open_text(self, text: str) -> None:
        """A pasted board goes to the editor and a solution to a review, so the game stands."""
        if self.context.screen.take_paste(text):
            return None
        try:
            link = read_link(text)
        except FifteenError as error:
            raise FifteenError(f"cannot open that: {error}") from None
        if link and link.moves:
            return self._review(link)
        if link:
            return self.replace_game("Open the link", partial(self.session.start, link.puzzle))
        try:
            board, goal, solution = read_pasted(text, self.state)
            puzzle = None if goal is None else Puzzle(board, goal)
        except FifteenError as error:
            raise FifteenError(f"cannot paste a board: {error}") from None
        if puzzle and solution:
            return self._review(PlayedBoard(puzzle, solution))
        self.context.pasted = board, puzzle
        return self.open("enter")

    def _review(self, solve: PlayedBoard) -> None:
        self.session.open_solve(*solve)
        self.open()

    def _moves(self, notation: str) -> str:
        puzzle, moves = self.state.shared_solve
        is_shown = moves and not self.state.hidden
        return format_moves(moves, notation, puzzle.labels) if is_shown else ""

    def _copy(self, kind: str, value: object) -> None:
        if value:
            self.host.copy(str(value))
        self.notify(f"the {kind} is copied" if value else f"there is no {kind} to copy")


def _toggle(route: str, screen: Screen) -> None:
    screen.open("" if screen.context.route == route else route)
