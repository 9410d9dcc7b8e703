"""What kernels are written with. Importing this imports numba, so only kernel modules do.

A kernel takes and returns 64-bit integers. It must not allocate, raise or recurse, and numba fails
to type `:=`. It works for a bounded time and returns, so that a search can stop between calls.

`i64(address)[index]` reads or writes the memory at an address as 64-bit integers, and so on for the
other widths. Nothing checks bounds. Pass an unsigned read to `widen` before any arithmetic with
another, or numba makes the result a float as soon as it meets a signed number.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

OPTIONS = {"error_model": "numpy", "_nrt": False}

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inline(function: _Function) -> _Function:
    """Mark a function that kernels call. LLVM inlines it, so the call costs nothing."""
    jit = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)
    return cast(_Function, jit(function))


def _pointer_to(element: Any) -> Callable[[int], Any]:
    pointer = types.CPointer(element)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return cast(Callable[[int], Any], intrinsic(lambda _, address: (pointer(types.int64), emit)))


def define(signature: Any, emit: Callable[..., Any]) -> Callable[..., int]:
    """A function for kernels, whose code `emit(builder, *arguments)` writes."""
    typed = signature, lambda context, builder, signature, arguments: emit(builder, *arguments)
    # numba reads the number of arguments from a function's own parameters.
    typers = (
        lambda _, a: typed,
        lambda _, a, b: typed,
        lambda _, a, b, c: typed,
        lambda _, a, b, c, d: typed,
        lambda _, a, b, c, d, e: typed,
    )
    return cast(Callable[..., int], intrinsic(typers[len(signature.args) - 1]))


def on_integers(arity: int, emit: Callable[..., Any]) -> Callable[..., int]:
    return define(types.int64(*[types.int64] * arity), emit)


def _emit_popcount(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = arguments[0].type
    name = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else kind
    function = builder.module.declare_intrinsic(
        f"llvm.ctpop.{name}", fnty=ir.FunctionType(kind, [kind])
    )
    return builder.call(function, arguments)


def _type_popcount(_: Any, value: Any) -> Any:
    """`popcount` takes an integer of any width, or a vector."""
    kind = types.int64 if isinstance(value, types.Integer) else value
    return kind(kind), _emit_popcount


def _emit_prefetch(builder: Any, address: Any) -> Any:
    word, pointer = ir.IntType(32), builder.inttoptr(address, ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, word, word, word])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
    for_reading, keep_in_all_caches, is_data = word(0), word(3), word(1)
    builder.call(function, [pointer, for_reading, keep_in_all_caches, is_data])
    return address


def _emit_copy(builder: Any, target: Any, source: Any, size: Any) -> Any:
    pointers = [builder.inttoptr(at, ir.IntType(8).as_pointer()) for at in (target, source)]
    function = builder.module.declare_intrinsic(
        "llvm.memcpy", [pointers[0].type, pointers[1].type, size.type]
    )
    builder.call(function, [*pointers, size, ir.IntType(1)(0)])
    return target


i8, u8 = _pointer_to(types.int8), _pointer_to(types.uint8)
i16, u16 = _pointer_to(types.int16), _pointer_to(types.uint16)
i32, i64 = _pointer_to(types.int32), _pointer_to(types.int64)

widen = on_integers(1, lambda builder, word: word)
# Hashes need these two. numba lets LLVM assume that `+` and `*` never overflow, as C does.
wrapping_add = on_integers(2, lambda builder, a, b: builder.add(a, b))
wrapping_mul = on_integers(2, lambda builder, a, b: builder.mul(a, b))
popcount = cast(Callable[[int], int], intrinsic(_type_popcount))
trailing_zeros = on_integers(1, lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
prefetch = on_integers(1, _emit_prefetch)
copy = on_integers(3, _emit_copy)
"""copy(target, source, size) copies bytes between addresses that do not overlap."""
