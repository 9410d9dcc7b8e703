"""Full screen in the terminal: `fifteen play --ui terminal`."""

import warnings

from fifteen_core import Game, UnsupportedError
from fifteen_frontends.screens import terminal_problem


def play(game: Game) -> None:
    if problem := terminal_problem():
        raise UnsupportedError(problem)
    from fifteen_frontends.coach import Coach
    from fifteen_frontends.exits import INTERRUPTED
    from fifteen_frontends.storage import describe_win
    from fifteen_frontends.terminal.app import TerminalApp

    with Coach(game) as coach, warnings.catch_warnings():
        app = TerminalApp(game, coach)
        warnings.showwarning = lambda message, *_, **__: app.warn(message)
        app.run()
    if app.return_code == INTERRUPTED:
        raise KeyboardInterrupt
    if app.return_code:
        raise SystemExit(app.return_code)
    if game.won:
        print(describe_win(game))
