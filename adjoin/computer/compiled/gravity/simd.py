"""A numba type for SIMD vectors: eight 64-bit integers side by side, one in each *lane*.

A processor can shift, add or combine all eight with one instruction, so the search examines all the
moves of a position almost as fast as one move. Operators work lane by lane, and a plain integer
counts as eight copies of itself. A comparison returns -1 (every bit set) in the lanes where it is
true and 0 in the others, so `&` can use the result as a mask.

This file is written in LLVM instructions. You can read the search without reading this file.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numba.core.cgutils
import numba.core.typing.templates
import numba.extending
from llvmlite import ir

# numba's extension interface has no type annotations.
types: Any = numba.types
extending: Any = numba.extending
templates: Any = numba.core.typing.templates
cgutils: Any = numba.core.cgutils

Vector: TypeAlias = Any
Pointer: TypeAlias = Any

LANES = 8
INT32, INT64 = ir.IntType(32), ir.IntType(64)
LLVM_VECTOR = ir.VectorType(INT64, LANES)


class SimdType(types.Type):  # type: ignore[misc]
    """The numba type of a vector of eight 64-bit integers."""


VECTOR = SimdType("Vector")
POINTER = types.CPointer(types.int64)
extending.register_model(SimdType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, LLVM_VECTOR)
)


def _broadcast(builder: Any, value: Any) -> Any:
    """Emit the LLVM instructions that copy an integer into every lane."""
    first = builder.insert_element(LLVM_VECTOR(None), value, INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT32, LANES)(None))


extending.lower_cast(types.Integer, SimdType)(
    lambda context, builder, source, _, value: _broadcast(
        builder, context.cast(builder, value, source, types.int64)
    )
)


def _define_operator(function: Any, count: int, build: Callable[..., Any]) -> None:
    """Define an operator with `count` operands for vectors. `build` emits its instructions."""

    def generic(_: object, operands: Any, __: object) -> Any:
        return VECTOR(*[VECTOR] * count) if VECTOR in operands else None

    members = {"key": function, "generic": generic}
    templates.infer_global(function)(type("VectorOperator", (templates.AbstractTemplate,), members))
    extending.lower_builtin(function, *[SimdType] * count)(
        lambda _, builder, __, operands: build(builder, *operands)
    )


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), LLVM_VECTOR)


_ARITHMETIC = {
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,  # Zeros come in from the left, even for a negative number.
}
for _name, _build in _ARITHMETIC.items():
    _define_operator(getattr(operator, f"__{_name}__"), 2, _build)
    _define_operator(getattr(operator, f"__i{_name}__"), 2, _build)
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), 2, _comparison(_symbol))
_define_operator(operator.invert, 1, ir.IRBuilder.not_)
_define_operator(operator.neg, 1, lambda builder, a: builder.sub(LLVM_VECTOR(None), a))


def _instruction(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Return a decorator that lets compiled code call a function written in LLVM instructions.

    Callers leave out the function's first parameter, `builder`.
    """

    def decorate(build: Callable[..., Any]) -> Callable[..., Any]:
        def stub() -> None:
            raise TypeError(f"{build.__name__} works only in compiled code")

        members = {"key": stub, "generic": lambda *_: signature}
        template = type("Instruction", (templates.AbstractTemplate,), members)
        templates.infer_global(stub, types.Function(template))
        extending.lower_builtin(stub, *signature.args)(
            lambda _, builder, __, operands: build(builder, *operands)
        )
        return stub

    return decorate


def _call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    """Emit a call to the LLVM intrinsic (built-in function) with this name."""
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


@_instruction(VECTOR(types.int64))
def broadcast(builder: Any, value: Any) -> Any:
    """Return a vector with `value` in every lane."""
    return _broadcast(builder, value)


@_instruction(VECTOR())
def lane_numbers(_: Any) -> Any:
    """Return the vector of the numbers 0 to 7."""
    return LLVM_VECTOR(list(range(LANES)))


@_instruction(types.int64(VECTOR, types.int64))
def lane(builder: Any, vector: Any, number: Any) -> Any:
    """Return the integer in the lane with this number."""
    return builder.extract_element(vector, number)


@_instruction(VECTOR(VECTOR, VECTOR, VECTOR))
def where(builder: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """Return `if_true` in the lanes where the condition is not 0, and `if_false` in the others."""
    return builder.select(
        builder.icmp_signed("!=", condition, LLVM_VECTOR(None)), if_true, if_false
    )


@_instruction(types.boolean(VECTOR))
def any_lane(builder: Any, vector: Any) -> Any:
    """Return whether any lane of the vector is not 0."""
    flags = builder.bitcast(builder.icmp_signed("!=", vector, LLVM_VECTOR(None)), ir.IntType(LANES))
    return builder.icmp_unsigned("!=", flags, flags.type(0))


@_instruction(types.int64(VECTOR))
def max_lane(builder: Any, vector: Any) -> Any:
    """Return the largest integer in the vector."""
    return _call(builder, f"llvm.vector.reduce.smax.v{LANES}i64", INT64, vector)


@_instruction(VECTOR(VECTOR))
def count_bits(builder: Any, vector: Any) -> Any:
    """Return a vector of the number of set bits in each lane."""
    return _call(builder, f"llvm.ctpop.v{LANES}i64", LLVM_VECTOR, vector)


@_instruction(types.int64(types.int64))
def bit_length(builder: Any, value: Any) -> Any:
    """Return `value.bit_length()`, for an integer that is not negative."""
    return builder.sub(INT64(64), builder.ctlz(value, ir.IntType(1)(0)))


@_instruction(POINTER(types.int64))
def pointer(builder: Any, address: Any) -> Any:
    """Turn a memory address into a pointer to integers, which can be indexed like an array."""
    return builder.inttoptr(address, INT64.as_pointer())


@_instruction(VECTOR(POINTER, VECTOR))
def gather(builder: Any, integers: Any, indexes: Any) -> Any:
    """Return a vector of `integers[index]` for the index in each lane."""
    result = LLVM_VECTOR(None)
    for number in map(INT32, range(LANES)):
        address = builder.gep(integers, [builder.extract_element(indexes, number)])
        result = builder.insert_element(result, builder.load(address), number)
    return result


@_instruction(VECTOR(types.uintp, types.int64))
def load(builder: Any, address: Any, row: Any) -> Any:
    """Return one row, as a vector, of the eight-column array at this memory address."""
    rows = builder.inttoptr(address, LLVM_VECTOR.as_pointer())
    return builder.load(builder.gep(rows, [row]), align=8)


@_instruction(types.int64(POINTER, types.int64))
def prefetch(builder: Any, integers: Any, index: Any) -> Any:
    """Start loading `integers[index]` into the processor's cache, ready for later use."""
    for_reading, keep_close, as_data = INT32(0), INT32(3), INT32(1)
    address = builder.gep(integers, [index])
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep_close, as_data)
    return index
