"""Times whole processes."""

import os
import resource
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
    """Through a small go-between, since a child's peak memory starts at its parent's."""
    words = [sys.executable, __file__, *map(str, command)]
    result = subprocess.run(words, capture_output=True, text=True, env=os.environ | environment)
    if result.returncode:
        raise SystemExit(f"{command} failed: {result.stderr}")
    return Cost(*map(float, result.stdout.split()))


def _measure(command: list[str]) -> Cost:
    began = time.perf_counter()
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(seconds, peak.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def in_turn(first: list[object], second: list[object], rounds: int) -> tuple[float, float, float]:
    """The median wall time of each command, and the median of their ratio round by round."""
    pairs = [(run(*first).seconds, run(*second).seconds) for _ in range(rounds)]
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds), median(a / b for a, b in pairs)


if __name__ == "__main__":
    print(*_measure(sys.argv[1:]))
