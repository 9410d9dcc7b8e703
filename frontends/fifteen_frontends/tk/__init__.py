"""The window: `fifteen play --ui tk`."""

from fifteen_core import Game
from fifteen_frontends.common import screens


def play(game: Game) -> None:
    from fifteen_kit import load_picture

    path = game.options.get("picture")
    # A resumed game opens even if its picture no longer does; the window then says why.
    picture = load_picture(path) if path and not (game.history or game.earlier_attempts) else None
    screens.use_real_density()
    with screens.opening_window():
        import tkinter

        root = tkinter.Tk(className="Fifteen")
    root.withdraw()
    from fifteen_frontends.tk.window import Window
    from fifteen_kit import Session

    with Session(game) as session:
        Window(root, session, picture).run_until_closed()
