"""The rules of an episode, for any number of boards. Both environments are shells round this."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fifteen_core import Board, Direction, IllegalMoveError, Size, UnsupportedError
from fifteen_kit.gym import starts
from fifteen_kit.gym.oracle import consult
from fifteen_kit.gym.pixels import Painter
from fifteen_kit.gym.sliding import Flags, Integers, rows_equal, slide, sources
from fifteen_kit.play.dealing.deal import PROVABLE_CELLS, deal

OBSERVATIONS = "tiles", "one-hot", "pixels"
REWARDS = "sparse", "step", "manhattan", "distance"
RENDER_MODES = "ansi", "rgb_array"
_MAX_ONE_HOT_CELLS = 1024


class Boards:
    """The keywords are those of `gymnasium.make`, which docs/research.md describes."""

    def __init__(
        self,
        count: int,
        *,
        size: int | str | Size | None = None,
        goal: Board | str | None = None,
        distance: int | range | tuple[int, int] | None = None,
        observation: str = "tiles",
        reward: str = "sparse",
        oracle: bool = False,
        pictures: Any = None,
        tile_pixels: int = 32,
        render_mode: str | None = None,
    ) -> None:
        self._observation = _one_of("observation", observation, OBSERVATIONS)
        self._reward = _one_of("reward", reward, REWARDS)
        self.render_mode = render_mode and _one_of("render_mode", render_mode, RENDER_MODES)
        self._oracle, self._needs_labels = oracle, oracle or reward == "distance"
        # The name `mystic` stands for two goals, and the seed fixes which.
        example = deal(size, goal=goal, seed=0)
        if example.labels or example.open_cells:
            raise UnsupportedError("the environment's goal has numbered tiles and no open cell")
        self.goal = example.goal
        self._distances = [self._checked(distance)] * count
        if observation == "pixels" or render_mode == "rgb_array":
            self._painter = Painter(self.goal, tile_pixels, pictures)
        elif pictures is not None:
            raise UnsupportedError("pictures need observation='pixels' or render_mode='rgb_array'")
        self.observation_space = self._space()
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(Direction))

        # Short integers keep a thousand boards in the processor's fastest cache.
        self._solved = np.array(self.goal.tiles, np.int16)
        self._homes, self._sources = self._solved.argsort(), sources(self.goal.size)
        self._legal = (self._sources != np.arange(len(self._solved))[:, None]).astype(np.int8)
        self._tiles = np.tile(self._solved, (count, 1))
        self._blanks = self._tiles.argmin(axis=1)
        self._picture_draws = np.zeros(count)
        self._distance = np.zeros(count, np.int64)
        self._best = np.zeros((count, len(Direction)), np.int8)

    def reset(
        self, generators: Mapping[int, np.random.Generator], options: Mapping[str, Any]
    ) -> None:
        """Start an episode on the boards of these numbers, each with its own random numbers."""
        if unknown := options.keys() - {"distance", "board"}:
            raise UnsupportedError(f"reset takes the options distance and board, not {unknown}")
        board = starts.checked_board(options["board"], self.goal) if "board" in options else None
        rows = list(generators)
        if "distance" in options:
            distances = self._checked(options["distance"])
            for row in rows:
                self._distances[row] = distances
        dealt = [
            board.tiles if board else tuple(starts.draw(self.goal, self._distances[row], generator))
            for row, generator in generators.items()
        ]
        self._tiles[rows] = dealt
        self._blanks[rows] = [tiles.index(0) for tiles in dealt]
        # This is drawn without pictures too, so that a seed's boards are the same either way.
        self._picture_draws[rows] = [generator.random() for generator in generators.values()]
        if self._needs_labels:
            self._label(np.array(rows))

    def step(self, actions: Any, idle: Flags | None = None) -> tuple[NDArray[np.float64], Flags]:
        """Each board's reward, and whether it is solved. An `idle` board ignores its action."""
        blanks = self._blanks
        cells = self._sources.take(blanks * len(Direction) + self._checked_actions(actions))
        if idle is not None:
            cells = np.where(idle, blanks, cells)
        moved, self._blanks = slide(self._tiles, blanks, cells), cells
        is_solved = rows_equal(self._tiles, self._solved)
        if self._needs_labels:
            before = self._distance.copy()
            self._label(moved.nonzero()[0])
        match self._reward:
            case "sparse":
                rewards: NDArray[Any] = is_solved
            case "step":
                rewards = np.full(len(cells), -1)
            case "manhattan":
                rewards = self._steps_home(moved, cells) - self._steps_home(moved, blanks)
            case _:
                rewards = before - self._distance
        return rewards.astype(np.float64), is_solved

    def observe(self) -> NDArray[Any]:
        if self._observation == "pixels":
            return self._painter.paint(self._tiles, self._picture_draws)
        if self._observation == "one-hot":
            return np.eye(len(self._solved), dtype=np.float32).take(self._tiles, axis=0)
        return self._tiles.reshape(-1, self.goal.height, self.goal.width).astype(np.int64)

    def info(self) -> dict[str, Any]:
        """The masks are int8, which is what `action_space.sample(mask)` takes."""
        info: dict[str, Any] = {"action_mask": self._legal.take(self._blanks, axis=0)}
        if self._oracle:
            info.update(distance=self._distance.copy(), best=self._best.copy())
        return info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode == "ansi":
            return tuple(Board(row, self.goal.width).grid() for row in self._tiles.tolist())
        if self.render_mode == "rgb_array":
            return tuple(self._painter.paint(self._tiles, self._picture_draws))
        return None

    def _label(self, rows: Integers) -> None:
        self._distance[rows], self._best[rows] = consult(self._tiles.take(rows, axis=0), self.goal)

    def _steps_home(self, tiles: Integers, cells: Integers) -> Integers:
        homes, width = self._homes.take(tiles), self.goal.width
        return abs(cells // width - homes // width) + abs(cells % width - homes % width)

    def _space(self) -> spaces.Box:
        cells = len(self.goal.tiles)
        if self._observation == "pixels":
            return spaces.Box(0, 255, self._painter.shape, np.uint8)
        if self._observation == "tiles":
            return spaces.Box(0, cells - 1, (self.goal.height, self.goal.width), np.int64)
        if cells > _MAX_ONE_HOT_CELLS:
            raise UnsupportedError(
                f"one-hot takes up to {_MAX_ONE_HOT_CELLS:,} cells: use observation='tiles'"
            )
        return spaces.Box(0, 1, (cells, cells), np.float32)

    def _checked(self, distance: Any) -> range | None:
        if distance is None and self._needs_labels and len(self.goal.tiles) > PROVABLE_CELLS:
            raise UnsupportedError(
                f"above {PROVABLE_CELLS} cells, a uniform board is too far away for the oracle "
                "and for reward='distance': give a distance"
            )
        return starts.checked_distances(distance, self.goal)

    def _checked_actions(self, given: Any) -> Integers:
        actions = np.asarray(given)
        if actions.shape != self._blanks.shape:
            raise IllegalMoveError(
                f"give one action for each board: {len(self._blanks)}, not {given!r:.40}"
            )
        # A shift by two bits leaves nothing of the numbers from 0 to 3, and of those alone.
        if actions.dtype.kind not in "iu" or np.count_nonzero(actions >> 2):
            raise IllegalMoveError(
                "an action is 0, 1, 2 or 3, for a tile going up, down, right or left, "
                f"not {given!r:.40}"
            )
        return actions.astype(np.int64, copy=False)


def _one_of(name: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise UnsupportedError(f"{name} is one of {', '.join(choices)}, not {value!r:.40}")
    return value
