"""Makes the standard streams safe to use, whether they are closed, full or short of characters."""

import errno
import io
import os
import sys
from typing import IO

from fifteen_core import UnsupportedError


def prepare() -> None:
    # In this order, each stand-in takes the number of the stream that is missing.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)
            setattr(sys, name, os.fdopen(nothing, mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # By the line, results keep their order among the notes, and a failed write shows early.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)


def reader_has_left(error: BaseException | None) -> bool:
    """Whether this is what a write to a closed pipe raises."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def read_text(stream: IO[bytes], megabytes: int, subject: str) -> str:
    import json

    data = stream.read(megabytes * 10**6 + 1)
    if len(data) > megabytes * 10**6:
        raise UnsupportedError(f"{subject} may take at most {megabytes} MB")
    # PowerShell writes UTF-16, and this is the standard library's way to tell.
    return data.decode(json.detect_encoding(data), errors="replace").replace("\r\n", "\n")


def finish() -> None:
    """Drop what cannot be written, or Python would complain of it again as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
