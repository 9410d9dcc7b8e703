"""The tree of a traced search, as SVG."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from typing import NamedTuple

from fifteen_core import Board, SearchNode, Solution, UnsupportedError, svg

_CELL, _BORDER, _GAP, _ROW_GAP, _MARGIN, _HEADING = 20, 1, 16, 54, 24, 40
_NARROWEST, _LEAST_WIDTH = 76, 760
_PATH, _EDGE, _INK, _MUTED = "#d9480f", "#aab0bd", "#1c1c1c", "#646b7a"


class _Place(NamedTuple):
    column: float
    depth: int
    is_on_path: bool


def draw_tree(solution: Solution) -> str:
    """The SVG of a solution that was found with `Control(trace=True)`."""
    if not ((nodes := solution.tree) and (start := solution.start)):
        raise UnsupportedError("this solution has no tree: solve with Control(trace=True)")
    parts, top = [svg.element("rect", width="100%", height="100%", fill="white")], _MARGIN
    for line in _legend(has_estimates=nodes[0].estimate is not None):
        parts.append(svg.text(line, _MARGIN, top - 4, 13, _MUTED, "start"))
        top += 19
    path = list(accumulate(solution.moves, Board.apply, initial=start))
    roots = [number for number, node in enumerate(nodes) if node.parent is None]
    across, down = max(_side(start.width), _NARROWEST) + _GAP, _side(start.height) + _ROW_GAP
    columns = 0.0
    for turn, root in enumerate(roots):
        end, boards = ("start", path) if nodes[root].board == start else ("goal", path[::-1])
        heading = f"from the {end}"
        if solution.iterations:
            heading = f"iteration {turn + 1}: bound {solution.iterations[turn][0]}"
            # Of IDA*'s trees, only the last has the solution.
            boards = boards if root == roots[-1] else []
        places = _laid_out(nodes, root, boards)
        points = {
            number: (_MARGIN + (column + 0.5) * across, top + _HEADING + depth * down)
            for number, (column, depth, _) in places.items()
        }
        title = f"{solution.solver}, {heading}"
        parts.append(svg.text(title, _MARGIN, top + 10, 16, _INK, "start"))
        for number in sorted(places, key=lambda number: places[number].is_on_path):
            if (parent := nodes[number].parent) is not None:
                parts.append(_edge(points[parent][0], *points[number], places[number].is_on_path))
        for number, place in places.items():
            parts += _node(nodes[number], *points[number], place, solution.labels)
        top += _HEADING + (1 + max(place.depth for place in places.values())) * down - 20
        columns = max(columns, *(place.column + 1 for place in places.values()))
    return svg.document(max(_LEAST_WIDTH, round(2 * _MARGIN + columns * across)), top, *parts)


def _laid_out(nodes: Sequence[SearchNode], root: int, path: list[Board]) -> dict[int, _Place]:
    """A leaf has a column to itself. A parent stands midway between its first and last child."""
    children, places, leaves = defaultdict(list), {}, count()
    for number, node in enumerate(nodes):
        children[node.parent].append(number)

    def column_of(number: int, depth: int, follows_path: bool) -> float:
        is_on_path = follows_path and [nodes[number].board] == path[depth : depth + 1]
        below = [column_of(child, depth + 1, is_on_path) for child in children[number]]
        column = (below[0] + below[-1]) / 2 if below else next(leaves)
        places[number] = _Place(column, depth, is_on_path)
        return column

    column_of(root, 0, True)
    return dict(sorted(places.items()))


def _legend(has_estimates: bool) -> list[str]:
    meaning = "g + h = f: moves made, plus the estimate times any weight"
    return [
        "Circled numbers give the order of expansion. Pale boards were generated but not "
        "expanded. The solution is in orange.",
        f"Under each board is {meaning if has_estimates else 'its depth'}.",
    ]


def _side(cells: int) -> int:
    return cells * _CELL + 2 * _BORDER


def _edge(parent_x: float, x: float, y: float, is_on_path: bool) -> str:
    route = f"M{parent_x:g} {y - _ROW_GAP + 22:g}v14H{x:g}V{y:g}"
    colour, width = (_PATH, 3) if is_on_path else (_EDGE, 1.5)
    return svg.element("path", d=route, stroke=colour, stroke_width=width, fill="none")


def _node(
    node: SearchNode, x: float, y: float, place: _Place, labels: Sequence[str]
) -> Iterator[str]:
    """`x` and `y` are the middle of the board's upper edge."""
    board, _, estimate, turn = node
    width, height = map(_side, board.size)
    left = x - width / 2
    if place.is_on_path:
        yield svg.rectangle(left, y, width, height, rx=3, stroke=_PATH, stroke_width=6, fill="none")
    picture = svg.board(board.rows, left, y, _CELL, _BORDER, labels=labels)
    yield svg.element("g", picture, opacity=1 if turn or place.is_on_path else 0.62)
    label = str(place.depth)
    if estimate is not None:
        label += f" + {round(estimate, 1):g} = {round(place.depth + estimate, 1):g}"
    yield svg.text(label, x, y + height + 13, 12, _INK)
    if turn:
        yield svg.element("circle", cx=left - 6, cy=y - 6, r=10, fill="white", stroke=_INK)
        yield svg.text(str(turn), left - 6, y - 6, 10, _INK)
