"""Sixteen floats at a time, for numba.

Left alone, the compiler vectorises loops over rows of one matrix badly or not at all, since the
rows might overlap. These operations state the width; LLVM fits it to whatever processor it finds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

LANES = 16

# Kernels call an intrinsic without its first argument, which no signature can say.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)
_FAST = ("fast",)


class _Lanes(types.Type):
    """numba's name for the vector."""


_LANES = _Lanes("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        models.PrimitiveModel.__init__(self, manager, kind, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())


@intrinsic
def load(_: Any, array: Any, cell: Any) -> Any:
    """Read the floats from a cell on, counting cells through the whole C-ordered array."""
    return _LANES(array, types.intp), lambda context, builder, signature, arguments: builder.load(
        _address(context, builder, signature, arguments), align=4, typ=_VECTOR
    )


@intrinsic
def store(_: Any, array: Any, cell: Any, lanes: Any) -> Any:
    """Write the floats from a cell on."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, _LANES), generate


@intrinsic
def prefetch(_: Any, array: Any, cell: Any) -> Any:
    """Start fetching a cell's cache line, to be written soon."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments)
        address = builder.bitcast(address, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(1), _INT(3), _INT(1)])

    return types.void(array, types.intp), generate


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """Put one float in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))

    return _LANES(types.float32), generate


@intrinsic
def multiply_add(_: Any, left: Any, right: Any, added: Any) -> Any:
    """Return left * right + added, lane by lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(builder.fmul(*arguments[:2], flags=_FAST), arguments[2], flags=_FAST)

    return _LANES(_LANES, _LANES, _LANES), generate


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """Return the sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [ir.FloatType()(0), arguments[0]], fastmath=_FAST)

    return types.float32(_LANES), generate
