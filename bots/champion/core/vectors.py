"""Teaches numba about vectors: several numbers that one instruction works on at once.

With this, `a & b` or `a << b` on vectors is plain Python to read. The compiler picks the
instructions that the processor has, such as AVX2 or NEON.
"""

import operator

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from patterns import LANES

from core.machine import address_of

_I32 = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, bits: int, lanes: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)
        super().__init__(f"Vector({bits}, {lanes})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


BOARDS = Vector(64, 4)  # a set of squares for each of four directions
INDICES = Vector(16, LANES)  # a number for each pattern


def _define(instruction: str, *operators) -> None:
    def typer(left, right):
        return left if isinstance(left, Vector) and left == right else None

    for each in operators:
        type_callable(each)(lambda _: typer)
        lower_builtin(each, Vector, Vector)(
            lambda _, builder, __, values: getattr(builder, instruction)(*values)
        )


_define("and_", operator.and_, operator.iand)
_define("or_", operator.or_, operator.ior)
_define("add", operator.add, operator.iadd)
_define("sub", operator.sub)
_define("shl", operator.lshift)
_define("lshr", operator.rshift)
type_callable(operator.invert)(lambda _: lambda value: value if isinstance(value, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _, builder, __, values: builder.not_(values[0]))


def _vector_of(builder, values):
    vector = ir.Constant(BOARDS.llvm, ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _I32(lane))
    return vector


@intrinsic
def four(_, a, b, c, d):
    return BOARDS(*[types.int64] * 4), lambda _, builder, __, values: _vector_of(builder, values)


@intrinsic
def spread(_, squares):
    """The same set in every lane."""
    return BOARDS(types.int64), lambda _, builder, __, values: _vector_of(builder, [*values] * 4)


@intrinsic
def union(_, boards):
    def generate(_, builder, __, values):
        kind = ir.FunctionType(ir.IntType(64), [BOARDS.llvm])
        function = builder.module.declare_intrinsic("llvm.vector.reduce.or.v4i64", fnty=kind)
        return builder.call(function, values)

    return types.int64(BOARDS), generate


@intrinsic
def keep_if(_, boards, condition):
    """Empties each lane in which the condition's lane is empty."""

    def generate(_, builder, __, values):
        nothing = ir.Constant(BOARDS.llvm, None)
        return builder.select(builder.icmp_unsigned("!=", values[1], nothing), values[0], nothing)

    return BOARDS(BOARDS, BOARDS), generate


@intrinsic
def load(_, array, index):
    """The vector that starts at this item of a flat array."""
    vector = BOARDS if array.dtype.bitwidth == 64 else INDICES

    def generate(context, builder, signature, values):
        start = address_of(context, builder, signature, values)
        return builder.load(builder.bitcast(start, vector.llvm.as_pointer()), align=1)

    return vector(array, types.int64), generate


@intrinsic
def store(_, array, index, vector):
    def generate(context, builder, signature, values):
        start = address_of(context, builder, signature, values)
        builder.store(values[2], builder.bitcast(start, vector.llvm.as_pointer()), align=1)

    return types.void(array, types.int64, vector), generate
