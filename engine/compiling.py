"""Compiling with numba, and caching the result on disk. The web process never imports this."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: Final[dict[str, Any]] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def fingerprint(sources: Iterable[Path]) -> str:
    return sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()[:12]


def cached(function: Function, version: str, signature: str | None = None, **options: Any) -> Function:
    """Compile `function`: now if there is a `signature`, and otherwise on its first call.

    numba's cache notices a change in a function's own file, but not in the files of the functions that it calls.
    So we add `version`, the `fingerprint` of all those files, to the name under which it is cached.
    """
    function.__qualname__ += f"_{version}"
    try:
        return cast(Function, numba.njit(signature, cache=True, **options)(function))
    except (RuntimeError, OSError):  # neither the package nor the user's cache folder can be written to
        return cast(Function, numba.njit(signature, **options)(function))
