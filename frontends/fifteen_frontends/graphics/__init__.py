"""The classic window: `fifteen play --ui graphics`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fifteen_core import Game, UnsupportedError
from fifteen_frontends.common.screens import opening_window


def play(game: Game) -> None:
    board = game.board
    if (board.width, board.height) != (4, 4):
        raise UnsupportedError(
            f"--ui graphics is 4x4 only, not {board.width}x{board.height}: play with --ui tk"
        )
    with opening_window():
        try:
            # Importing graphics.py already opens the display.
            from graphics import GraphWin  # noqa: F401
        except ImportError:
            raise UnsupportedError(
                "--ui graphics needs graphics.py: pip install graphics.py"
            ) from None
    from fifteen_frontends.graphics import bundle, window

    with TemporaryDirectory() as folder:
        for name, content in bundle.gifs(game.puzzle).items():
            Path(folder, name).write_bytes(content)
        images = window.load_images(Path(folder))
    window.play(lambda: () if game.won else game.board.tiles, game.move, images)
