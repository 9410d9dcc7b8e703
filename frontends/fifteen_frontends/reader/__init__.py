"""Reads boards as people really write them."""

from fifteen_core import Board


def read_board(text: str, size: tuple[int, int] | None = None) -> Board:
    """The one board in this text."""
    return Board.parse(text, size[0] if size else None)
