"""Short lessons that lead from moving one tile to solving a 4x4, and boards to practise on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from fifteen_core import Board, Game, Puzzle, Size, UnsupportedError
from fifteen_kit.play.dealing.cells import shuffled
from fifteen_kit.storage.rounds import round_of


@dataclass(frozen=True)
class Lesson:
    id: str
    """Never changes, so that progress can be stored under it."""
    title: str
    text: str
    size: Size
    drills: int
    """How many boards to finish before the next lesson."""
    aim: Sequence[int]
    """The tiles that must be home, in the standard goal, for a drill to be done."""
    given: Sequence[int | None] = ()
    """The tiles in the first cells of every drill's board. None stands for any tile."""
    distance: int = 2
    """The first two tiles that are left to place start at least this far from home."""


LESSONS = (
    Lesson(
        "one-tile",
        "Move one tile",
        "The aim is to put the tiles in order, and each tile's place is its home. A tile can only "
        "slide into the gap. So to move a tile, first slide others until the gap is in front "
        "of it. Then take the gap around it to the front again. Bring 1 to the top left corner.",
        (3, 3),
        drills=2,
        aim=(1,),
    ),
    Lesson(
        "pair",
        "The last two tiles of a row",
        "With 2 at home, 3 cannot get in without pushing it out, so the two go in together. Park 3 "
        "in 2's home and bring 2 just below it. Then take the gap to the top right corner, and "
        "slide 3 right and 2 up. Leave 1 alone.",
        (3, 3),
        drills=3,
        aim=(1, 2, 3),
        given=(1,),
    ),
    Lesson(
        "trapped",
        "A trapped tile",
        "3 is parked, but 2 is trapped in the corner beside it. Slide 2 down, slide 3 right into "
        "the corner, and take 2 on down to the bottom row. Now park 3 again, bring 2 just below "
        "it, and turn them in as before.",
        (3, 3),
        drills=2,
        aim=(1, 2, 3),
        given=(1, 3, 2),
    ),
    Lesson(
        "first-row",
        "The first row",
        "Bring 1 home, then put 2 and 3 in together. Either of a pair can be the parked one: if 2 "
        "is already in the top row, park it in 3's home and bring 3 just below it. A finished row "
        "never has to move again.",
        (3, 3),
        drills=2,
        aim=(1, 2, 3),
    ),
    Lesson(
        "column",
        "The last two rows",
        "The last two rows are solved a column at a time, and a column is a pair on its side. "
        "Park 7 in 4's home and bring 4 just to its right. Then take the gap to the bottom left "
        "corner, and slide 7 down and 4 left. If 4 is trapped below 7, move it out of the way.",
        (3, 3),
        drills=3,
        aim=(1, 2, 3, 4, 7),
        given=(1, 2, 3),
    ),
    Lesson(
        "corner",
        "The final corner",
        "Three tiles are left, and they are always in the right order. Slide them round and round "
        "their square, all the same way, until they are home. Either way works.",
        (3, 3),
        drills=1,
        aim=range(1, 9),
        given=(1, 2, 3, 4, None, None, 7),
        distance=1,
    ),
    Lesson(
        "whole-3x3",
        "A whole 3x3",
        "You know every step: bring 1 home, put in the pair 2 and 3, put in the pair 4 and 7, and "
        "circle the last three tiles home.",
        (3, 3),
        drills=2,
        aim=range(1, 9),
    ),
    Lesson(
        "longer-rows",
        "Longer rows",
        "A longer row only has more single tiles. Bring 1 home, then 2, then put 3 and 4 in "
        "together. Do the second row the same way: 5, then 6, then 7 and 8 together. When finished "
        "tiles block the gap, take it round the other side of the tile that you are moving.",
        (4, 4),
        drills=2,
        aim=range(1, 9),
    ),
    Lesson(
        "more-columns",
        "The last two rows of a 4x4",
        "Go column by column from the left: the pair 9 and 13, then the pair 10 and 14. Then "
        "circle 11, 12 and 15 home.",
        (4, 4),
        drills=2,
        aim=range(1, 16),
        given=range(1, 9),
    ),
    Lesson(
        "whole-4x4",
        "A whole 4x4",
        "Solve the first row, then the second, then the last two by columns, then the final "
        "corner. The same method solves a board of any size.",
        (4, 4),
        drills=2,
        aim=range(1, 16),
    ),
)
_BY_ID = {lesson.id: lesson for lesson in LESSONS}


@dataclass(frozen=True)
class Drill:
    """One board of a lesson."""

    lesson: Lesson
    passed: int
    """How many of the lesson's drills have been, this one included once it is done."""
    done: bool


def lesson_named(id: str) -> Lesson:
    if id not in _BY_ID:
        raise UnsupportedError(f"the lessons are {', '.join(_BY_ID)}, not {id!r}")
    return _BY_ID[id]


def next_lesson(passed: Mapping[str, int]) -> Lesson | None:
    """The first that has drills left."""
    return next((each for each in LESSONS if passed.get(each.id, 0) < each.drills), None)


def drill_of(game: Game) -> Drill | None:
    round = round_of(game)
    if not (lesson := _BY_ID.get(round.lesson or "")):
        return None
    done = is_done(lesson, game.board)
    return Drill(lesson, min(round.drills_before + done, lesson.drills), done)


def drill(lesson: Lesson, seed: int | None = None) -> Puzzle:
    """A board on which the earlier stages are done and the lesson's skill is needed."""
    random, (width, height) = Random(seed), lesson.size
    given = [*lesson.given, *[None] * (width * height - len(lesson.given))]
    loose = [tile for tile in range(width * height) if tile not in given]
    to_place = [tile for tile in lesson.aim if tile in loose][:2]
    while True:
        drawn = iter(shuffled(loose, random))
        board = Board([next(drawn) if tile is None else tile for tile in given], width)
        is_far = all(_distance(board, tile) >= lesson.distance for tile in to_place)
        # A blank in the home of one of them would change which of a pair is parked.
        is_clear = all(board.tiles[tile - 1] for tile in to_place)
        if is_far and is_clear and (puzzle := Puzzle(board)).solvable:
            return puzzle


def is_done(lesson: Lesson, board: Board) -> bool:
    """Whether a drill's aim is met, which is often before the board is solved."""
    return board.size == lesson.size and not any(_distance(board, tile) for tile in lesson.aim)


def _distance(board: Board, tile: int) -> int:
    (row, column), (home_row, home_column) = board.locate(tile), divmod(tile - 1, board.width)
    return abs(row - home_row) + abs(column - home_column)
