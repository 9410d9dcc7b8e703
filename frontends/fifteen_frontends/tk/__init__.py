"""The window: `fifteen play --ui tk`."""

from fifteen_core import Game, UnsupportedError


def play(game: Game) -> None:
    try:
        import tkinter
    except ImportError:
        raise UnsupportedError(
            "this Python has no tkinter: install python3-tk (Debian, Ubuntu), python3-tkinter "
            "(Fedora) or python-tk (Homebrew), or play with --ui terminal"
        ) from None
    from fifteen_frontends.art.pictures import load_picture
    from fifteen_frontends.tk.app import App

    path = game.options.get("picture")
    picture = load_picture(path) if path else None
    try:
        root = tkinter.Tk(className="Fifteen")
    except tkinter.TclError as error:
        raise UnsupportedError(
            f"cannot open a window ({error}): set DISPLAY, or play with --ui terminal"
        ) from None
    root.withdraw()
    App(root, game, picture).run()
