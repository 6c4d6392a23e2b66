"""A network that rates moves. Its sums are made in a fixed order, so they are the same on every machine."""

from collections.abc import Callable
from typing import Annotated, Any, Final, cast

import numpy as np
from llvmlite import ir
from numba import float32, void
from numba.extending import intrinsic

from engine.chuxiong.bots.fast.compiling import Floats, kernel

POSITION_FEATURES: Final = 40
MOVE_FEATURES: Final = 32
HIDDEN: Final = 64

_FIXED_POINT: Final = np.float32(4096)
_UNITS: Final = ir.VectorType(ir.FloatType(), HIDDEN)
_INDEX: Final = ir.IntType(32)


class Network:
    """It has one hidden ReLU layer. A move's rating is the logit of choosing it."""

    of_position: Annotated[Floats, POSITION_FEATURES, HIDDEN]
    of_move: Annotated[Floats, MOVE_FEATURES, HIDDEN]
    bias: Annotated[Floats, HIDDEN]
    output: Annotated[Floats, HIDDEN]


@intrinsic
def _store(typing: Any, row: Any, facts: Any) -> Any:
    """`row[: len(facts)] = facts`, for a tuple of any kinds of number. Numba cannot loop over such a tuple."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(row)(context, builder, arguments[0]).data
        for index, kind in enumerate(facts):
            fact = context.cast(builder, builder.extract_value(arguments[1], index), kind, float32)
            builder.store(fact, builder.gep(data, [_INDEX(index)]))

    return void(row, facts), build


@intrinsic
def _add_product(typing: Any, start: Any, row: Any, weights: Any, out: Any) -> Any:
    """`out[:] = start + row @ weights`. The sums stay in registers, which is twice as fast as numba's own loop."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        arrays = zip(signature.args, arguments, strict=True)
        first, inputs, matrix, result = (context.make_array(kind)(context, builder, it).data for kind, it in arrays)
        first, matrix, result = (builder.bitcast(data, _UNITS.as_pointer()) for data in (first, matrix, result))
        sums = builder.load(first, align=4)
        for index in map(_INDEX, range(weights.shape[0])):
            factor = builder.insert_element(_UNITS(None), builder.load(builder.gep(inputs, [index])), _INDEX(0))
            factors = builder.shuffle_vector(factor, factor, ir.VectorType(_INDEX, HIDDEN)(None))
            sums = builder.fadd(sums, builder.fmul(factors, builder.load(builder.gep(matrix, [index]), align=4)))
        builder.store(sums, result, align=4)

    return void(start, row, weights, out), build


store, add_product = cast(tuple[Callable[..., None], ...], (_store, _add_product))


@kernel
def fill(row: Floats, facts: tuple[float, ...]) -> None:
    """Write `facts` at the start of `row`, and zeros after them."""
    assert len(facts) <= len(row)
    store(row, facts)
    for index in range(len(facts), len(row)):
        row[index] = 0


@kernel
def rating(network: Network, hidden: Floats) -> float:
    # Integers give the same sum in any order, so this can be vectorised.
    total = np.int32(0)
    for unit in range(HIDDEN):
        total = np.int32(total + np.int32(max(hidden[unit], np.float32(0)) * network.output[unit] * _FIXED_POINT))
    return float(total / _FIXED_POINT)
