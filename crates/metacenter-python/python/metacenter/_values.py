"""The kinds of value that arguments take, and how they become plain numbers."""

import contextlib
import dataclasses
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector: TypeAlias = Sequence[float] | NDArray[Any]
# Three numbers in 3D, and one in 2D. A rotation in 3D is a quaternion: x, y, z, w.
Turn: TypeAlias = Vector | float
# "fresh", "sea", or a density in kg/m³.
Fluid: TypeAlias = str | float
Trim: TypeAlias = Literal["free", "fixed"]
Path: TypeAlias = str | os.PathLike[str]
Point: TypeAlias = tuple[float, ...]

T = TypeVar("T")


def numbers(values: ArrayLike, name: str) -> list[float]:
    """One number or a list of them, as a list."""
    array = np.asarray(values, dtype=float)
    if array.ndim > 1 or array.size == 0:
        raise ValueError(f"{name} must be a number or a list of them, but has the shape {array.shape}")
    return [float(value) for value in array.flat]


def rows(values: ArrayLike, name: str, width: int) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"{name} must have the shape (n, {width}), but has {array.shape}")
    return array


def several(names: Path | Sequence[Path]) -> list[str]:
    """One name or path, or several."""
    return [os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)]


def written(values: ArrayLike) -> str:
    """As the command reads a number or a list."""
    return ",".join(map(repr, numbers(values, "a value")))


def angles(values: ArrayLike, name: str) -> list[float]:
    found = numbers(values, name)
    if abs(largest := max(found, key=abs)) > 2 * math.pi:
        raise ValueError(f"{name} must be in radians, between -2π and 2π, but has {largest:g}")
    return found


def expect(value: T, kind: type, name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, and not a {type(value).__name__}")
    return value


@contextlib.contextmanager
def named_fields() -> Iterator[None]:
    """Gives the native module's type errors the name of the user's own argument."""
    try:
        yield
    except TypeError as error:
        cause: BaseException = error
        names = []
        while cause.__cause__:
            names += re.findall(r"extract field \w+\.(\w+)", str(cause))
            cause = cause.__cause__
        raise TypeError(f"{'.'.join(names) or 'an argument'} has the wrong type: {cause}") from None


def _made(kind: Callable[..., T], fields: dict[str, Any]) -> T:
    return kind(**fields)


class PickledByFields:
    """For a dataclass that has to be made again from its fields, as one that holds a native object does."""

    def __reduce__(self) -> tuple[Any, ...]:
        assert dataclasses.is_dataclass(self)
        return _made, (type(self), {it.name: getattr(self, it.name) for it in dataclasses.fields(self)})
