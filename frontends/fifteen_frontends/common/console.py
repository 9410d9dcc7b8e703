"""Text for people. Notes, warnings and errors are one line each, on standard error."""

import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache


def plain(text: object) -> str:
    """As the kit's, which `fifteen --help` would otherwise have to import."""
    if (line := str(text)).isprintable():
        return line
    import fifteen_kit

    return fifteen_kit.plain(line)


def wrapped(text: str, indent: int = 0) -> str:
    """Paragraphs for standard output: broken between words on a terminal, and whole elsewhere."""
    if not sys.stdout.isatty():
        return text
    import shutil
    from textwrap import TextWrapper

    width = max(2 * indent, min(shutil.get_terminal_size().columns, 100))
    wrapper = TextWrapper(width, subsequent_indent=" " * indent, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def note(text: object) -> None:
    # That nobody reads the notes is no reason to stop the work.
    with suppress(OSError):
        print(plain(text), file=sys.stderr, flush=True)


def warn(text: object) -> None:
    note(f"warning: {text}")


@cache
def warn_once(text: str) -> None:
    """Each board of a batch, and each worker, may run into the same trouble."""
    warn(text)


def error(problem: BaseException) -> None:
    from fifteen_kit import describe_error

    note(f"error: {describe_error(problem)}")


def shorten_library_warnings() -> None:
    """Have Python print another library's warning as one line, without its source code."""
    warnings.formatwarning = lambda message, *_, **__: f"warning: {plain(message)}\n"


def columns(rows: Sequence[Sequence[str]], gap: int = 2) -> str:
    """A table: the first column on the left, and the others on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join(f"  {(' ' * gap).join(cells)}".rstrip() for cells in lines)
