"""A frontend that reads lines of keys."""

from fifteen_core import Game

DIRECTIONS = {"w": "n", "a": "w", "s": "s", "d": "e"}


def wasd(game: Game) -> None:
    print(game)
    while not game.won:
        try:
            keys = input("w, a, s, d to move a tile, u to undo, q to quit: ")
        except EOFError:
            return
        for key in keys.lower():
            if key == "q":
                return
            if key == "u":
                game.undo()
            elif key in DIRECTIONS:
                game.push(DIRECTIONS[key])
        print(game)
    print(f"Solved. Moves: {len(game.moves)}")
