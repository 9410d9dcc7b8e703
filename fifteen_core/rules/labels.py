"""Reads a start and a goal whose tiles are any labels, and whose goal may leave cells open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from fifteen_core.rules.board import Board
from fifteen_core.rules.errors import InvalidBoardError
from fifteen_core.rules.validation import parse_words

MAX_LABEL_LENGTH = 12
BLANKS = ("_", "0", ".", "-", "*", "x", "X")
"""The first of these that a start holds is its blank. The later ones are then labels."""
OPEN_MARKS = ("*", "x", "X")
_SEPARATORS = "/,;|:#"


def parse_labelled(
    start: str, goal: str, width: int | None
) -> tuple[Board, Board, dict[int, str], list[int]]:
    """The two boards, each tile's label, and the open cells.

    Tiles are numbered in the order of the goal, unless their labels are their numbers.
    """
    (words, width), (wanted, goal_width) = parse_words(start, width), parse_words(goal, None)
    width = Board(range(len(words)), width or goal_width).width
    if len(wanted) != len(words) or goal_width not in (None, width):
        raise InvalidBoardError(
            f"the goal has {len(wanted)} cells"
            f"{f' in rows of {goal_width}' if goal_width else ''}, "
            f"but the board is {width}x{len(words) // width}"
        )
    blank = _blank_of(words)
    tiles = ["_" if word == blank else word for word in words]
    own = set(tiles)
    named = {
        cell: "_" if word in BLANKS and word not in own else word
        for cell, word in enumerate(wanted)
        if word in own or word not in OPEN_MARKS
    }
    open_cells = [cell for cell in range(len(tiles)) if cell not in named]
    _check_same_tiles(tiles, list(named.values()), width)
    filled = named | dict(zip(open_cells, _without(tiles, named.values()), strict=True))
    solved = [filled[cell] for cell in range(len(tiles))]
    numbers = [str(number) for number in range(1, len(tiles))]
    in_order = numbers if own == {"_", *numbers} else [word for word in solved if word != "_"]
    labels = dict(enumerate(in_order, 1))
    return _numbered(tiles, labels, width), _numbered(solved, labels, width), labels, open_cells


def solved_text(goal: str, width: int | None) -> str:
    """A board that fits this goal, for when no start says which tiles there are.

    Among numbers, the open cells take the numbers that are left. Among other labels they take `?`.
    """
    words, width = parse_words(goal, width)
    is_open = sum(word in OPEN_MARKS for word in words) > 1
    named = [word for word in words if not (is_open and word in OPEN_MARKS)]
    if not is_open or {"_", "0", ".", "-"} & set(named):
        blank = _blank_of(named)
        named = [word for word in named if word != blank]
    numbers = [str(number) for number in range(1, len(words))]
    left = sorted(set(numbers) - set(named)) if set(named) <= set(numbers) else ["?"] * len(words)
    tiles = [*[*named, *left][: len(numbers)], "_"]
    _refuse_slip(tiles, width)
    return " ".join(tiles)


def is_nearly_numbered(words: Sequence[str]) -> bool:
    """Whether so few of the usual numbers are missing that a slip of the hand is likely."""
    missing = set(map(str, range(1, len(words)))).difference(words)
    return len(missing) < max(2, (len(words) - 1) / 3)


def checked_labels(labels: Mapping[int, str], cells: int) -> tuple[str, ...]:
    """Each tile's label, with the blank's first, or nothing if each is the tile's own number."""
    if not all(tile in range(1, cells) for tile in labels):
        raise InvalidBoardError(f"labels are for the tiles from 1 to {cells - 1}")
    texts = [str(labels.get(tile, tile)) for tile in range(1, cells)]
    for text in texts:
        is_word = (
            text.isprintable() and text.split() == [text] and set(text).isdisjoint(_SEPARATORS)
        )
        if not is_word or text in ("_", "*") or len(text) > MAX_LABEL_LENGTH:
            raise InvalidBoardError(
                f"{text[:20]!r} cannot be a tile's label: give one word of up to "
                f"{MAX_LABEL_LENGTH} characters that is not _ or *, and has none of {_SEPARATORS}"
            )
    if texts == [str(tile) for tile in range(1, cells)]:
        return ()
    return ("0" if "0" not in texts and all(map(str.isdigit, texts)) else "_", *texts)


def _blank_of(words: Sequence[str]) -> str:
    blank = next((mark for mark in BLANKS if mark in words), None)
    if blank is None:
        raise InvalidBoardError("the board has no blank: write it as _")
    if (count := words.count(blank)) > 1:
        raise InvalidBoardError(f"several blanks are not supported, and the board has {count}")
    return blank


def _check_same_tiles(tiles: Sequence[str], named: Sequence[str], width: int) -> None:
    have, want = Counter(tiles), Counter(named)
    if want["_"] > 1:
        raise InvalidBoardError(
            f"several blanks are not supported, and the goal has {want['_']}: "
            "write x for a cell that may hold anything"
        )
    # Where the goal could be that of an ordinary numbered board, any other tile is a slip of the
    # hand. `Board` names it, even if an open cell could have taken that tile.
    ordinary = {"_", *map(str, range(1, len(tiles)))}
    if len(want) == len(named) and ordinary >= set(want) and set(want) - {"_"}:
        _refuse_slip(tiles, width)
    if differing := list(want - have):
        word = differing[0]
        mark = "*" if word in OPEN_MARKS else "x"
        hint = f"; write {mark} for a cell that may hold anything" * (word in (*OPEN_MARKS, "?"))
        raise InvalidBoardError(
            "the board and the goal must have the same tiles, but the goal has "
            f"{want[word]} of {word[:20]!r} and the board has {have[word] or 'none'}{hint}"
        )


def _refuse_slip(tiles: Sequence[str], width: int | None) -> None:
    if is_nearly_numbered(tiles):
        Board.parse(" ".join("0" if word == "_" else word for word in tiles), width)


def _without(tiles: Sequence[str], taken: Iterable[str]) -> list[str]:
    """The tiles that are left, in the order of their labels, with the blank last."""
    left = Counter(tiles) - Counter(taken)
    return sorted(left.elements(), key=lambda word: (word == "_", len(word), word))


def _numbered(words: Sequence[str], labels: Mapping[int, str], width: int) -> Board:
    unused = defaultdict(list, {"_": [0]})
    for tile in reversed(list(labels)):
        unused[labels[tile]].append(tile)
    return Board([unused[word].pop() for word in words], width)
