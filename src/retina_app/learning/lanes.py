"""Sixteen neighbouring floats as one value, which the processor adds at once and keeps in a register (SIMD).

Without this, Numba writes a running sum back to memory after every term.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ..arrays import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, first: Any) -> Any:
    """array.flat[first : first + LANES], for a contiguous float32 array."""
    return _lanes(array, types.intp), lambda *call: call[1].load(_address(*call), align=4)


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, first: Any, lanes: Any) -> Any:
    """array.flat[first : first + LANES] = lanes"""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, lanes), build


@intrinsic  # type: ignore[untyped-decorator]
def zeros(_: Any) -> Any:
    return _lanes(), lambda *call: ir.Constant(_VECTOR, None)


@intrinsic  # type: ignore[untyped-decorator]
def add(_: Any, left: Any, right: Any) -> Any:
    return _lanes(left, right), lambda context, builder, signature, arguments: builder.fadd(*arguments)


@intrinsic  # type: ignore[untyped-decorator]
def times(_: Any, lanes: Any, factor: Any) -> Any:
    """Each of the floats multiplied by `factor`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[1], ir.IntType(32)(0))
        repeated = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))
        return builder.fmul(arguments[0], repeated)

    return _lanes(lanes, types.float32), build


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, first: Any) -> Any:
    """Start to bring array.flat[first] into the processor's cache. An address outside the array is harmless."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, to keep, and as data

    return types.void(array, types.intp), build
