"""Finds a solution of the game's board, to be played apart from the game."""

from dataclasses import replace

from fifteen_core import Control, Puzzle, Solution
from fifteen_kit.play.background import Runner, TaskStatus
from fifteen_kit.play.dealing.routes import known_solution
from fifteen_kit.play.playback import Playback
from fifteen_kit.play.state import State


class Solving:
    def __init__(self, puzzle: Puzzle, solver: str, runner: Runner, speed: int, play: bool) -> None:
        def search(control: Control) -> tuple[Solution, Playback]:
            known = known_solution(puzzle) if solver == "auto" else None
            solution = known or runner.solve(puzzle, solver, control)
            return solution, Playback(puzzle.start, solution.moves, control)

        self.status = TaskStatus(running=True)
        self.solution: Solution | None = None
        self.playback: Playback | None = None
        self.task, self._speed, self._play = runner.start(search), speed, play

    def update(self) -> None:
        self.status = self.task.status
        if self.task.result and not (self.status.running or self.solution):
            self.solution, self.playback = self.task.result
            self.playback.speed = self._speed
            if self._play:
                self.playback.toggle()
        if self.playback:
            self.playback.catch_up()

    def show(self, state: State) -> State:
        state = replace(state, solving=self.status, solution=self.solution)
        if playback := self.playback:
            return replace(state, board=playback.board, playback=playback.state)
        return state
