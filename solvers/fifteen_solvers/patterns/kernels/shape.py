"""The numbers that a kernel either reads at run time or, to gain a tenth in speed, has built in."""

from fifteen_solvers.native.intrinsics import i64, step, wide
from fifteen_solvers.patterns.kernels import layout as at

_fixed = (0, 0, 0, 0)


def fix(low_bits: int, region_bits: int, node_size: int, stages: int) -> None:
    """Build these in, but for any that is 0. numba takes a global as a constant."""
    global _fixed
    _fixed = low_bits, region_bits, node_size, stages


@step
def low_bits(index: int) -> int:
    return _fixed[0] or wide(i64(index)[at.LOW_BITS])


@step
def region_bits(index: int) -> int:
    return _fixed[1] or wide(i64(index)[at.REGION_BITS])


@step
def node_size(plan: int) -> int:
    return _fixed[2] or wide(i64(plan)[at.NODE_SIZE])


@step
def stages(plan: int) -> int:
    return _fixed[3] or wide(i64(plan)[at.STAGES])
