"""The child process that compiles a factory's kernels, and writes them to standard output."""

import os
import sys
import threading


def _end_with(lifeline: int) -> None:
    """Nothing is written to this pipe. It ends when the parent does, however that comes about."""
    os.read(lifeline, 1)
    os._exit(1)


def _main(factory: str, *constants: str) -> None:
    threading.Thread(target=_end_with, args=[os.dup(0)], daemon=True).start()
    # On Windows, loading a library can hang while a thread waits on standard input itself.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    from fifteen_solvers.native.compiler import compile_kernels

    sys.stdout.buffer.write(compile_kernels(factory, [int(word) for word in constants]))


if __name__ == "__main__":
    _main(*sys.argv[1:])
