"""A row of 64 floats as one value, which LLVM keeps in vector registers on any processor.

Loops over arrays send every partial sum through memory, and the network is nothing but sums of rows.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 64
Row = Any
Matrix = Any  # a C-ordered float32 array of rows

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)
_FUSED = ("contract",)


class _RowType(types.Type):
    pass


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row_type: Any) -> None:
        super().__init__(manager, row_type, _VECTOR)  # type: ignore[no-untyped-call]


_ROW = _RowType("row")
# numba supplies the first argument of each operation, so its callers see another signature.
_operation: Callable[[Any], Callable[..., Any]] = intrinsic


def aligned(count: int, dtype: Any) -> Any:
    """A zeroed array that starts on a cache line, so that no load straddles two."""
    length = count * np.dtype(dtype).itemsize
    raw = np.zeros(length + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + length].view(dtype)


def new_matrix(rows: int) -> Matrix:
    return aligned(rows * WIDTH, np.float32).reshape(rows, WIDTH)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [builder.mul(values[1], values[1].type(WIDTH))]), _VECTOR.as_pointer())


def _plain(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _context, builder, _signature, values: emit(builder, *values)


@_operation
def load(_typing: Any, matrix: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _ROW(matrix, types.int64), emit


@_operation
def store(_typing: Any, matrix: Any, index: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    return types.none(matrix, types.int64, _ROW), emit


@_operation
def zeros(_typing: Any) -> Any:
    return _ROW(), _plain(lambda _builder: _ZERO)


@_operation
def add(_typing: Any, left: Any, right: Any) -> Any:
    return _ROW(_ROW, _ROW), _plain(lambda builder, left, right: builder.fadd(left, right, flags=_FUSED))


@_operation
def scale(_typing: Any, row: Any, factor: Any) -> Any:
    def emit(builder: Any, row: Any, factor: Any) -> Any:
        first = builder.insert_element(_ZERO, factor, cgutils.int32_t(0))
        everywhere = builder.shuffle_vector(first, _ZERO, ir.Constant(ir.VectorType(cgutils.int32_t, WIDTH), None))
        return builder.fmul(row, everywhere, flags=_FUSED)

    return _ROW(_ROW, types.float32), _plain(emit)


@_operation
def dot(_typing: Any, left: Any, right: Any) -> Any:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        total = builder.module.declare_intrinsic(f"llvm.vector.reduce.fadd.v{WIDTH}f32", fnty=kind)
        return builder.call(total, [ir.FloatType()(0), builder.fmul(left, right)], fastmath=("reassoc",))

    return types.float32(_ROW, _ROW), _plain(emit)


@_operation
def gate(_typing: Any, row: Any, by: Any) -> Any:
    """`row` where `by` is positive, and zero elsewhere."""

    def emit(builder: Any, row: Any, by: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", by, _ZERO), row, _ZERO)

    return _ROW(_ROW, _ROW), _plain(emit)


@_operation
def positives(_typing: Any, row: Any) -> Any:
    """One bit for each positive entry."""

    def emit(builder: Any, row: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">", row, _ZERO), ir.IntType(WIDTH))

    return types.int64(_ROW), _plain(emit)
