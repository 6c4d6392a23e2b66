"""Compiling a function for the types that its annotations name."""

from collections.abc import Callable
from hashlib import sha256
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Final, TypeVar, cast, get_args

import numba
import numpy as np
from numpy.typing import NDArray

Ints = Annotated[NDArray[np.int64], "int64[::1]"]
IntRows = Annotated[NDArray[np.int64], "int64[:, ::1]"]
Floats = Annotated[NDArray[np.float32], "float32[::1]"]
FloatRows = Annotated[NDArray[np.float32], "float32[:, ::1]"]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SCALARS: Final = {int: "int64", float: "float64", bool: "boolean"}
_OPTIONS: Final[dict[str, Any]] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_HERE: Final = Path(__file__).parent
_SOURCES: Final = (*sorted(_HERE.glob("*.py")), _HERE.with_name("shapes.py"), _HERE.with_name("ranks.py"))
_VERSION: Final = sha256(b"".join(source.read_bytes() for source in _SOURCES)).hexdigest()[:8]


def compiled(function: _Function) -> _Function:
    """Compiles once, at import. Left to itself, numba would compile a copy for every constant argument."""
    annotations = [parameter.annotation for parameter in signature(function).parameters.values()]
    types = "".join(f"{_SCALARS.get(annotation) or get_args(annotation)[1]}, " for annotation in annotations)
    # numba's cache notices a change in a function's own file, but not in the files of those that it calls.
    function.__qualname__ += f"_{_VERSION}"
    try:
        return cast(_Function, numba.njit(f"({types})", cache=True, **_OPTIONS)(function))
    except (RuntimeError, OSError):  # neither the package nor the user's cache folder can be written to
        return cast(_Function, numba.njit(f"({types})", **_OPTIONS)(function))
