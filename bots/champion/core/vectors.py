"""Teaches numba about vectors: several numbers that one instruction works on at once.

With this, `a & b` or `a << 8` on vectors is plain Python to read. The compiler picks the
instructions that the processor has, such as AVX2 or NEON.
"""

import operator

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from core.machine import address_of

_I32 = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, item: types.Number, lanes: int) -> None:
        self.item, self.lanes, self.is_float = item, lanes, item == types.float32
        self.llvm = ir.VectorType(
            ir.FloatType() if self.is_float else ir.IntType(item.bitwidth), lanes
        )
        super().__init__(f"Vector({item}, {lanes})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


BOARDS = Vector(types.int64, 4)  # a set of squares for each of four directions


def _vector_of(builder, vector: Vector, values):
    result = ir.Constant(vector.llvm, ir.Undefined)
    for lane, value in enumerate(values):
        result = builder.insert_element(result, value, _I32(lane))
    return result


def _define(for_integers: str, for_floats: str, *operators) -> None:
    """On the right may stand a vector of the same kind, or a number for every lane."""

    def typer(left, right):
        fits = isinstance(left, Vector) and (left == right or isinstance(right, types.Number))
        return left if fits else None

    def generate(context, builder, signature, values):
        (vector, kind), (left, right) = signature.args, values
        if kind != vector:
            number = context.cast(builder, right, kind, vector.item)
            right = _vector_of(builder, vector, [number] * vector.lanes)
        return getattr(builder, for_floats if vector.is_float else for_integers)(left, right)

    for each in operators:
        type_callable(each)(lambda _: typer)
        for right in (Vector, types.Number):
            lower_builtin(each, Vector, right)(generate)


_define("and_", "", operator.and_, operator.iand)
_define("or_", "", operator.or_, operator.ior)
_define("add", "fadd", operator.add, operator.iadd)
_define("sub", "fsub", operator.sub)
_define("mul", "fmul", operator.mul)
_define("shl", "", operator.lshift)
_define("lshr", "", operator.rshift)
type_callable(operator.invert)(lambda _: lambda value: value if isinstance(value, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _, builder, __, values: builder.not_(values[0]))


@intrinsic
def four(_, a, b, c, d):
    def generate(_, builder, __, values):
        return _vector_of(builder, BOARDS, values)

    return BOARDS(*[types.int64] * 4), generate


@intrinsic
def spread(_, squares):
    """The same set in every lane."""

    def generate(_, builder, __, values):
        return _vector_of(builder, BOARDS, [*values] * 4)

    return BOARDS(types.int64), generate


@intrinsic
def lane(_, vector, number):
    def generate(_, builder, __, values):
        return builder.extract_element(*values)

    return vector.item(vector, types.int64), generate


def _fold(builder, value, join):
    """Joins its halves until one lane is left. In a set order, floats always round alike."""
    while half := value.type.count // 2:
        lanes = (ir.VectorType(_I32, half)([*range(start, start + half)]) for start in (0, half))
        value = join(*(builder.shuffle_vector(value, value, each) for each in lanes))
    return builder.extract_element(value, _I32(0))


@intrinsic
def union(_, boards):
    return types.int64(BOARDS), lambda _, builder, __, values: _fold(builder, *values, builder.or_)


@intrinsic
def total(_, vector):
    def generate(_, builder, __, values):
        return _fold(builder, *values, builder.fadd if vector.is_float else builder.add)

    return vector.item(vector), generate


def _kept(builder, vector: Vector, value, condition, comparison: str):
    """The lanes in which the condition compares so with zero, and zero in the others."""
    nothing = ir.Constant(vector.llvm, None)
    compare = builder.fcmp_ordered if vector.is_float else builder.icmp_signed
    return builder.select(compare(comparison, condition, nothing), value, nothing)


@intrinsic
def keep_if(_, vector, condition):
    """Empties each lane in which the condition's lane is zero."""
    return vector(vector, vector), lambda _, builder, __, both: _kept(builder, vector, *both, "!=")


@intrinsic
def positive(_, vector):
    """With zero in place of what is negative."""

    def generate(_, builder, __, values):
        return _kept(builder, vector, values[0], values[0], ">")

    return vector(vector), generate


@intrinsic
def as_floats(_, vector):
    floats = Vector(types.float32, vector.lanes)
    return floats(vector), lambda _, builder, __, values: builder.sitofp(*values, floats.llvm)


@intrinsic(prefer_literal=True)
def load(_, array, index, lanes):
    """The vector that starts at this item of a flat array."""
    vector = Vector(array.dtype, lanes.literal_value)

    def generate(context, builder, signature, values):
        start = address_of(context, builder, signature, values)
        return builder.load(builder.bitcast(start, vector.llvm.as_pointer()), align=1)

    return vector(array, types.int64, lanes), generate


@intrinsic
def store(_, array, index, vector):
    def generate(context, builder, signature, values):
        start = address_of(context, builder, signature, values)
        builder.store(values[2], builder.bitcast(start, vector.llvm.as_pointer()), align=1)

    return types.void(array, types.int64, vector), generate
