"""The water that bodies move in."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._table import Table
from ._values import Fluid, PickledByFields, Vector, angles, named_fields, rows

_SAMPLED = [
    "height",
    "depth",
    "pressure",
    "density",
    "normal_x",
    "normal_y",
    "normal_z",
    "velocity_x",
    "velocity_y",
    "velocity_z",
]


@dataclass(frozen=True)
class Wave:
    """A regular wave. It travels at `direction` from +x: toward +z when y is up, and toward +y when z is up.

    The amplitude is half its height. A steepness of 0 is a sine, and 1 a Gerstner wave.
    """

    amplitude: float
    wavelength: float
    _: KW_ONLY
    direction: float = 0.0
    steepness: float = 0.0
    phase: float = 0.0

    def __post_init__(self) -> None:
        angles(self.direction, "direction")


@dataclass(frozen=True)
class SeaState:
    """A random sea. By default it has 32 waves, whose directions have a standard deviation of 30°."""

    significant_height: float
    peak_period: float
    _: KW_ONLY
    spectrum: Literal["jonswap", "pierson-moskowitz"] = "jonswap"
    direction: float = 0.0
    spread: float | None = None
    seed: int | None = None
    wave_count: int | None = None

    def __post_init__(self) -> None:
        angles(self.direction, "direction")


@dataclass(frozen=True, eq=False)
class HeightField(PickledByFields):
    """A surface from samples `spacing` apart, such as a river's. Each row of `heights` runs along x.

    `velocities` has the shape (rows, columns, 2): the two level parts of the current at each sample.
    """

    heights: ArrayLike
    spacing: float
    _: KW_ONLY
    origin: Vector = (0.0, 0.0)
    velocities: ArrayLike | None = None
    tiled: bool = False

    def __post_init__(self) -> None:
        vars(self)["heights"] = np.array(self.heights, np.float32, order="C", ndmin=2)
        if self.velocities is not None:
            vars(self)["velocities"] = np.array(self.velocities, np.float32, order="C", ndmin=3)


@dataclass(frozen=True, kw_only=True)
class Water(PickledByFields):
    """By default it is fresh, flat, still and deep, with y up, its surface at 0, and no air above it.

    depth: It changes how waves move. `floor` is the height at which anchor lines lie.
    wind: The air's velocity. With it, the air drags on the dry part of each body.
    ramp: The seconds over which the waves grow from nothing.
    """

    fluid: Fluid = "fresh"
    level: float = 0.0
    gravity: float | None = None
    z_up: bool = False
    depth: float | None = None
    floor: float | None = None
    current: Vector | None = None
    wind: Vector | None = None
    air_density: float | None = None
    waves: Sequence[Wave] = ()
    sea: SeaState | None = None
    ramp: float | None = None
    height_field: HeightField | None = None

    def __post_init__(self) -> None:
        with named_fields():
            vars(self)["_made"] = _native.Water(self)

    @property
    def _native(self) -> _native.Water:
        made: _native.Water = vars(self)["_made"]
        return made

    def sample(self, points: ArrayLike, time: float = 0.0) -> Table:
        """The surface and the flow at one point, or at each of (n, 3). In 2D, z is 0."""
        flat = rows(np.atleast_2d(np.array(points, float)), "points", 3).ravel()
        return Table(zip(_SAMPLED, self._native.sample(flat, time).reshape(-1, len(_SAMPLED)).T, strict=True))
