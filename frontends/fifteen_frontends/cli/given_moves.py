"""The option `--moves`: its text, and which board each part of that is for."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from fifteen_core import UnsupportedError
from fifteen_frontends.cli.sources import STANDARD_INPUT, BoardInput
from fifteen_frontends.cli.streams import read_text
from fifteen_kit import Entry

_MOST_MEGABYTES = 100


def text_of(moves: str | None, boards: BoardInput) -> str | None:
    if moves != "-":
        return moves
    if not boards.board and boards.file in (None, STANDARD_INPUT):
        raise UnsupportedError("with the moves on standard input, give the board as an argument")
    return read_text(sys.stdin.buffer, _MOST_MEGABYTES, "the moves")


def with_attempts(entries: Iterator[Entry], text: str) -> Iterator[Entry]:
    """Several boards take a line each, as `fifteen solve` prints them. One line serves them all."""
    first = list(islice(entries, 2))
    is_numbered = re.search(r"(?m)^1: \{", text)
    attempts = re.findall(r"((?:.+\n)*+)\n", text) if is_numbered else text.splitlines()
    if len(first) < 2 or len(attempts) < 2:
        yield from (replace(entry, moves=text) for entry in chain(first, entries))
        return
    for entry, attempt in zip_longest(chain(first, entries), attempts):
        if attempt is None or (entry is None and attempt.strip()):
            raise UnsupportedError(f"--moves has {len(attempts)} attempts: give one for each board")
        if entry:
            yield replace(entry, moves=attempt)
