"""Compile functions with numba, and keep the machine code in the user's cache folder."""

from __future__ import annotations

import hashlib
import inspect
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])
SOURCES = (Path(__file__).with_name("kernels"), Path(__file__).parents[1] / "engine")  # of functions and constants


def kernel(function: Function) -> Function:
    """Compile on first call, or load what an earlier run compiled."""
    # numba reads this setting as it decorates, and would otherwise write beside the source.
    before = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(_cache_for(Path(inspect.getfile(function)).parent))  # type: ignore[attr-defined]
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = before  # type: ignore[attr-defined]


def inner(function: Function) -> Function:
    """Compile a function that only kernels call and that allocates nothing, so needs no reference counts."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))  # type: ignore[call-overload]


@cache
def _cache_for(package: Path) -> Path:
    """One folder for each version of all that is compiled in: numba notices no change in another file."""
    paths = {Path(__file__), *package.glob("*.py"), *(path for folder in SOURCES for path in folder.rglob("*.py"))}
    sources = b"".join(path.read_bytes() for path in sorted(paths))
    return _cache_root() / hashlib.sha256(sources).hexdigest()[:16]


@cache
def _cache_root() -> Path:
    root = platformdirs.user_cache_path("tressette", appauthor=False) / "kernels"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        # A fresh private folder, since code loaded from a predictable shared one could be anybody's.
        return Path(_temporary_folder().name)
    return root


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """Kept alive by the cache, and removed at exit."""
    return tempfile.TemporaryDirectory(prefix="tressette-kernels-")
