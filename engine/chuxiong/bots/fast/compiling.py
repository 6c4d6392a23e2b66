"""Decorators that compile functions with numba, and the numpy records that those functions work on."""

from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from engine.compiling import OPTIONS, Function, cached, fingerprint

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Records = NDArray[np.void]

_RecordT = TypeVar("_RecordT")

# Turn off numba's runtime. Nothing here allocates, and reference counting would cost more than the work itself.
_OPTIONS: Final[dict[str, Any]] = OPTIONS | {"_nrt": False}
_VERSION: Final = fingerprint(Path(__file__).parents[2].rglob("*.py"))


def kernel(function: Function) -> Function:
    """For a function that only compiled code calls. Numba cannot type every `:=`, so don't use it there."""
    return register_jitable(**_OPTIONS)(function)


def entry(function: Function) -> Function:
    """For a function that Python calls. It is compiled on its first call."""
    return cached(function, _VERSION, **_OPTIONS)


@cache
def layout(kind: type) -> np.dtype[np.void]:
    """The record that a class's annotations describe. An array field is `Annotated` with its shape."""
    fields: list[tuple[Any, ...]] = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"numpy's own `{name}` would hide {kind.__name__}.{name}")
        if get_args(hint):
            array, *shape = get_args(hint)
            fields.append((name, np.int64 if array == Ints else np.float32, tuple(shape)))
        else:
            fields.append((name, hint))
    return np.dtype((np.record, np.dtype(fields, align=True)))


def blank(kind: type[_RecordT]) -> _RecordT:
    """A record of zeros, whose fields both Python and compiled code can read and write."""
    return cast(_RecordT, np.zeros(1, layout(cast(type, kind)))[0])


def copied(record: _RecordT) -> _RecordT:
    return cast(_RecordT, np.array([record])[0])
