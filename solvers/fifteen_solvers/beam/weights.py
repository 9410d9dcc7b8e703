"""The score's weights, which `training` writes."""

import zlib
from enum import StrEnum
from functools import cache
from pathlib import Path

from fifteen_core import Metric
from fifteen_solvers.beam.kernels.learned_layout import REGIONS_ACROSS, ROW_SIZE, TILE_ROWS
from fifteen_solvers.beam.part import Part
from fifteen_solvers.runtime.memory import address, allocate

_HUGE_PAGE = 2 << 20


class Model(StrEnum):
    """Each has weights of its own."""

    SMALL = "small"
    """Moves on a board whose regions are single cells, with the blank's home in a corner."""
    GENERAL = "general"
    """Moves on any other board."""
    SLIDES = "slides"


def model_for(part: Part, metric: Metric) -> Model:
    if metric is Metric.SLIDES:
        return Model.SLIDES
    is_small = max(part.grid) <= REGIONS_ACROSS and part.blank_home == 0
    return Model.SMALL if is_small else Model.GENERAL


def file_of(model: Model) -> Path:
    return Path(__file__).with_name(f"weights-{model}.zlib")


@cache
def load(model: Model) -> memoryview:
    """Little-endian 16-bit numbers, in the order that `learned_layout` gives."""
    weights, memory = zlib.decompress(file_of(model).read_bytes()), allocate(2 * _HUGE_PAGE)
    # A search is quicker with all of them in one huge page, and each row in whole cache lines.
    start = -address(memory) % _HUGE_PAGE + -2 * TILE_ROWS % ROW_SIZE
    view = memoryview(memory)[start : start + len(weights)]
    view[:] = weights
    return view


def save(weights: bytes, file: Path) -> None:
    file.write_bytes(zlib.compress(weights, 9))
