"""Labels for the boards on a shortest solution, which take no further search."""

from collections.abc import Iterator

from fifteen_kit.formats.notations import format_moves
from fifteen_kit.formats.results import Result


def along_path(labelled: Result) -> Iterator[Result]:
    """The result itself, and one for each later board of its solution, down to the goal.

    The rest of a shortest solution is a shortest one too. That gives a later board's distance and
    one of its best moves, and shows that the move back is not one. Only a search could tell of its
    other moves, so they are listed as `unknown`. One move from a single goal there is no doubt.
    """
    puzzle, moves = labelled.puzzle, labelled.moves
    if puzzle is None or moves is None:
        yield labelled
        return
    yield labelled._replace(others={"step": 0, "unknown": ""})
    board = puzzle.start
    for step, made in enumerate(moves, 1):
        board, rest = board.apply(made), moves[step:]
        is_settled = not rest or (len(rest) == 1 and puzzle.one_goal)
        others = () if is_settled else board.legal_moves()
        unknown = [move for move in others if move.tile not in (made.tile, rest[0].tile)]
        columns = {"step": step, "unknown": format_moves(unknown, "letters")}
        yield labelled._replace(puzzle=puzzle.at(board), moves=rest, best=rest[:1], others=columns)
