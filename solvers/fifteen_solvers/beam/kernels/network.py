"""The score's hidden layer, on vectors of 16-bit integers. Each argument is a vector's address."""

from typing import Any

from llvmlite import ir

from fifteen_solvers.beam.kernels.learned_layout import OUTPUT_SHIFT, UNITS
from fifteen_solvers.runtime.intrinsics import on_integers

_SHORTS, _WORDS = (ir.VectorType(ir.IntType(bits), UNITS) for bits in (16, 32))


def _load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _SHORTS.as_pointer()), align=2)


def _replaced(builder: Any, sums: Any, old: Any, new: Any) -> Any:
    return builder.add(builder.sub(_load(builder, sums), _load(builder, old)), _load(builder, new))


def _emit_replace(builder: Any, target: Any, sums: Any, old: Any, new: Any) -> Any:
    pointer = builder.inttoptr(target, _SHORTS.as_pointer())
    builder.store(_replaced(builder, sums, old, new), pointer, align=2)
    return target


def _emit_output(builder: Any, sums: Any, old: Any, new: Any, biases: Any, weights: Any) -> Any:
    inputs = builder.add(_replaced(builder, sums, old, new), _load(builder, biases))
    zeros = _SHORTS(None)
    active = builder.select(builder.icmp_signed(">", inputs, zeros), inputs, zeros)
    products = builder.mul(*(builder.sext(v, _WORDS) for v in (active, _load(builder, weights))))
    add_up = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{UNITS}i32", fnty=ir.FunctionType(_WORDS.element, [_WORDS])
    )
    total = builder.sext(builder.call(add_up, [products]), sums.type)
    return builder.ashr(total, sums.type(OUTPUT_SHIFT))


replace_row = on_integers(4, _emit_replace)
"""replace_row(target, sums, old, new) writes the sums, with one row in place of another."""
output = on_integers(5, _emit_output)
"""output(sums, old, new, biases, weights) is the layer's score after such a change."""
