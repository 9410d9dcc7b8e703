"""Vectors of 64-bit integers for kernels. Importing this imports numba.

They are LLVM's vector types, which it turns into the instructions that the processor has. A value
from `load` holds `LANES` integers. Operators and `popcount` work on each of them, so one function
can serve both a single integer and a vector. But `>>` shifts in zeros, since most processors have
no instruction that keeps a lane's sign.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from fifteen_solvers.runtime.intrinsics import define

LANES = 8

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_INSTRUCTIONS = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}


class _Lanes(types.Type):  # type: ignore[misc]
    pass


@register_model(_Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_lanes, _integer, _pointer = _Lanes("lanes"), types.int64, types.CPointer(types.int64)


def _in_every_lane(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), word, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _define_operator(operation: Any, instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vectors = [
            value
            if kind == _lanes
            else _in_every_lane(builder, context.cast(builder, value, kind, _integer))
            for value, kind in zip(arguments, signature.args, strict=True)
        ]
        return getattr(builder, instruction)(*vectors)

    type_callable(operation)(lambda _: lambda a, b: _lanes if _lanes in (a, b) else None)
    for kinds in (_lanes, _lanes), (_lanes, types.Integer), (types.Integer, _lanes):
        lower_builtin(operation, *kinds)(emit)


for _operation, _instruction in _INSTRUCTIONS.items():
    _define_operator(_operation, _instruction)
type_callable(operator.invert)(lambda _: lambda a: _lanes if a == _lanes else None)
lower_builtin(operator.invert, _lanes)(lambda _, builder, __, values: builder.not_(values[0]))


def _vector_at(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), _VECTOR.as_pointer())


def _emit_load(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.load(_vector_at(builder, pointer, index), align=8)


def _emit_store(builder: Any, pointer: Any, index: Any, values: Any) -> Any:
    builder.store(values, _vector_at(builder, pointer, index), align=8)
    return _WORD(LANES)


load = define(_lanes(_pointer, _integer), _emit_load)
"""load(i64(address), index) reads the integers from that index on."""
store = define(_integer(_pointer, _integer, _lanes), _emit_store)
