"""What the rest of the core needs from the compiler and the processor.

Every number is a signed 64-bit integer, sets of squares included. Mixing signed and unsigned would
make numba use floats.
"""

from collections.abc import Callable

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from state import STATE, State

RECORD = numba.from_dtype(STATE)
_TYPES = {int: types.int64, bool: types.boolean, State: RECORD, None: types.void}
# The core allocates nothing, raises nothing, and is never called from Python directly.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True}
_I32, _I64 = ir.IntType(32), ir.IntType(64)


def compiled(function: Callable, inline: bool = False) -> Callable:
    """Compile a function for the types in its annotations."""
    *arguments, result = (_TYPES[kind] for kind in function.__annotations__.values())
    options = {**OPTIONS, "no_cfunc_wrapper": True, "forceinline": inline}
    return numba.njit(result(*arguments), **options)(function)


def inlined(function: Callable) -> Callable:
    return compiled(function, inline=True)


def generic(function: Callable) -> Callable:
    """For a helper of any types, such as vectors. Its body is compiled as part of each caller."""
    return numba.njit(inline="always", **OPTIONS)(function)


@intrinsic
def count(_, squares):
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def lowest(_, squares):
    """The number of the first square in a set that is not empty."""

    def generate(_, builder, __, values):
        return builder.cttz(values[0], ir.IntType(1)(1))

    return types.int64(types.int64), generate


@intrinsic
def prefetch(_, array, index):
    """Start to bring an item into the processor's cache, without waiting for it."""

    def generate(context, builder, signature, values):
        item = builder.bitcast(address_of(context, builder, signature, values), _BYTES)
        kind = ir.FunctionType(ir.VoidType(), [_BYTES, _I32, _I32, _I32])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [item, _I32(0), _I32(3), _I32(1)])

    return types.void(array, types.int64), generate


@intrinsic
def call(_, address):
    """Call the C function at this address, which takes nothing and returns a number."""

    def generate(_, builder, __, values):
        kind = ir.FunctionType(_I64, []).as_pointer()
        return builder.call(builder.inttoptr(values[0], kind), [])

    return types.int64(types.int64), generate


_BYTES = ir.IntType(8).as_pointer()


def address_of(context, builder, signature, values):
    """For an intrinsic whose first two arguments are a flat array and an index."""
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(array.data, [values[1]])
