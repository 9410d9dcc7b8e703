"""Notes, warnings and errors: one line each, on standard error."""

import io
import sys
import warnings

from fifteen_core import GaveUpError


def plain(text: object) -> str:
    """Someone else's text on one line, with nothing left in it that a terminal would obey."""
    line = str(text)
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in line)


def describe(error: BaseException) -> str:
    if isinstance(error, GaveUpError) and error.lower_bound:
        return f"{error}; no solution is shorter than {error.lower_bound} moves"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def note(text: object) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def warn(text: object) -> None:
    note(f"warning: {text}")


def error(problem: BaseException) -> None:
    note(f"error: {describe(problem)}")


def set_up() -> None:
    """Show Python's warnings as ours, and survive a console that lacks some character."""
    warnings.showwarning = lambda message, *_, **__: warn(message)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
