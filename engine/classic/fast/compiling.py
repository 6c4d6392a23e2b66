"""Compiling a function for the types that its annotations name."""

from inspect import signature
from pathlib import Path
from typing import Annotated, Final, get_args

import numpy as np
from numpy.typing import NDArray

from engine.compiling import OPTIONS, Function, cached, fingerprint

Ints = Annotated[NDArray[np.int64], "int64[::1]"]
IntRows = Annotated[NDArray[np.int64], "int64[:, ::1]"]
Floats = Annotated[NDArray[np.float32], "float32[::1]"]
FloatRows = Annotated[NDArray[np.float32], "float32[:, ::1]"]

_SCALARS: Final = {int: "int64", float: "float64", bool: "boolean"}
_HERE: Final = Path(__file__).parent
_VERSION: Final = fingerprint([*_HERE.glob("*.py"), _HERE.with_name("shapes.py"), _HERE.with_name("ranks.py")])


def compiled(function: Function) -> Function:
    """Compiles once, at import. Left to itself, numba would compile a copy for every constant argument."""
    annotations = [parameter.annotation for parameter in signature(function).parameters.values()]
    types = "".join(f"{_SCALARS.get(annotation) or get_args(annotation)[1]}, " for annotation in annotations)
    return cached(function, _VERSION, f"({types})", **OPTIONS)
