"""Times whole processes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

FIFTEEN = str(Path(sys.executable).with_name("fifteen"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process, mapped tables included."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def run(*command: object, **environment: str) -> Cost:
    nothing, began = subprocess.DEVNULL, time.perf_counter()
    with subprocess.Popen(
        [str(word) for word in command],
        stdin=nothing,
        stdout=nothing,
        stderr=subprocess.PIPE,
        env={**os.environ, **environment},
    ) as child:
        complaint = child.stderr.read() if child.stderr else b""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command} failed: {complaint.decode(errors='replace')}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - began, usage.ru_maxrss * unit / 1e6)


def in_turn(first: list[object], second: list[object], rounds: int) -> tuple[float, float, float]:
    """The median wall time of each command, and the median of their ratio round by round."""
    pairs = [(run(*first).seconds, run(*second).seconds) for _ in range(rounds)]
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds), median(a / b for a, b in pairs)
