"""The panel solver: how a floating body moves in waves."""

import dataclasses
import math
import pathlib
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._body import Body
from ._records import Natural, NaturalPeriods, record
from ._table import Plot, Table, table_of
from ._values import Path, Vector, angles, expect, numbers
from ._vessel import Loading
from ._warn import warn
from ._water import SeaState, Water

_MODES = ["surge", "sway", "heave", "roll", "pitch", "yaw"]


class WaveModel:
    """A solved body's added mass, wave damping and diffraction, for `Tank.add` and `Crowd.add`."""

    def __init__(self, contents: bytes) -> None:
        """From what `to_bytes` gave."""
        self._native = _native.WaveModel(contents)

    @staticmethod
    def read(path: Path) -> "WaveModel":
        """From a .waves file."""
        return WaveModel(pathlib.Path(path).read_bytes())

    @property
    def fit_error(self) -> float:
        """The greatest change that the fit makes to a motion, as a share of that mode's peak."""
        return self._native.fit_error()

    def to_bytes(self) -> bytes:
        """The contents of its file."""
        return self._native.to_bytes()

    def save(self, path: Path) -> None:
        """Writes a .waves file, which a scene or a game can load."""
        self._native.save(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return WaveModel, (self.to_bytes(),)


@dataclass(frozen=True, eq=False, repr=False)
class Coefficients:
    """Arrays whose first axis is the period. Matrices are 6 × 6, and forces and motions are headings × 6.

    Amplitudes are for each metre of wave amplitude, and phases are lags. `error` is the solver's own estimate.
    """

    headings: NDArray[np.float64]
    period: NDArray[np.float64]
    wavelength: NDArray[np.float64]
    error: NDArray[np.float64]
    is_too_short: NDArray[np.bool_]
    added_mass: NDArray[np.float64]
    damping: NDArray[np.float64]
    force: NDArray[np.float64]
    force_phase: NDArray[np.float64]
    motion: NDArray[np.float64]
    motion_phase: NDArray[np.float64]

    @property
    def motions(self) -> Table:
        """A row for each period and heading, with the amplitude and the phase of each mode."""
        table = Table(
            period=self.period.repeat(len(self.headings)), heading=np.tile(self.headings, len(self.period))
        )
        for suffix, figures in ("", self.motion), ("_phase", self.motion_phase):
            table.update(zip((mode + suffix for mode in _MODES), figures.reshape(-1, 6).T, strict=True))
        return table

    def plot(self) -> Plot:
        """Heave, roll and pitch against the period, for each heading."""
        return self.motions.plot("period", "heave", "roll", "pitch", by="heading")

    def __repr__(self) -> str:
        return repr(self.motions)

    def _repr_html_(self) -> str:
        return self.plot().svg


class Solver:
    """Linear potential flow in deep water, around a body at its rest.

    Axes are level: x forward, y to port, z up. The modes are surge, sway, heave, roll, pitch and yaw, about G. A
    heading is where the waves travel, from forward toward port, so π is a head sea. By default the headings are a
    beam sea and, in 3D, a head sea.
    """

    panels: int
    shortest_period: float
    inertia: NDArray[np.float64]
    stiffness: NDArray[np.float64]
    added_mass_infinite: NDArray[np.float64]

    def __init__(
        self,
        body: Body | Loading,
        water: Water | None = None,
        *,
        panels: int | None = None,
        least_damping: float | None = None,
        use_symmetry: bool = True,
    ) -> None:
        """By default it cuts about 500 panels, and heave, roll and pitch get at least 5% of critical damping."""
        if isinstance(body, Loading) and body.damage:
            raise ValueError("the solver is for an intact hull; leave out the damage")
        if panels is not None and panels < 0:
            raise ValueError(f"panels must be above zero, but it is {panels}")
        water = expect(water or Water(fluid=body._body.fluid()), Water, "water")
        self._native, found = _native.Solver.solve(
            body._body, water._native, panels, least_damping, use_symmetry
        )
        self.panels, self.shortest_period = found["panels"], found["shortest_period"]
        self.inertia, self.stiffness = np.array(found["inertia"]), np.array(found["stiffness"])
        self.added_mass_infinite = np.array(found["added_mass_infinite"])
        self._center = body.mass_properties().center_of_gravity
        warn(found["warnings"])

    def _headings(self, headings: ArrayLike | None) -> list[float]:
        usual = [math.pi / 2, math.pi][: len(self._center) - 1]
        return angles(usual if headings is None else headings, "headings")

    def _warn_of_short(self, what: str, is_short: bool) -> None:
        advice = f"under the {self.shortest_period:.3g} s that the panels resolve; give more `panels`"
        warn([f"{what} is {advice}"] if is_short else [])

    def natural(self) -> NaturalPeriods:
        """The periods at which it heaves, rolls and pitches freely."""
        found, mode = self._native.natural(), partial(record, Natural)
        for name, it in found.items():
            self._warn_of_short(f"the natural period of {name}", it and it["period"] < self.shortest_period)
        return record(NaturalPeriods, found, heave=mode, roll=mode, pitch=mode)

    def coefficients(
        self, periods: ArrayLike | None = None, headings: ArrayLike | None = None
    ) -> Coefficients:
        """Added mass, damping, wave forces and motions. By default the periods span its resonances."""
        directions = self._headings(headings)
        rows = self._native.coefficients(None if periods is None else numbers(periods, "periods"), directions)
        found = Coefficients(
            np.array(directions), **{name: np.array([row[name] for row in rows]) for name in rows[0]}
        )
        self._warn_of_short(f"a period of {found.period.min():.3g} s", bool(found.is_too_short.any()))
        rough = found.period[(found.error > _native.LARGE_ERROR) & ~found.is_too_short]
        if rough.size:
            where = ", ".join(f"{period:.3g}" for period in rough)
            warn([f"the estimated error is over {_native.LARGE_ERROR:.0%} at {where} s; give more `panels`"])
        return found

    def in_sea(self, sea: SeaState, headings: ArrayLike | None = None, point: Vector | None = None) -> Table:
        """Significant amplitudes for each heading, and the acceleration at a point, which is G by default."""
        if sea.spread is None and len(self._center) == 2:
            sea = dataclasses.replace(sea, spread=0.0)
        directions = self._headings(headings)
        found = self._native.in_sea(sea, directions, self._center if point is None else point)
        unresolved = found[0]["unresolved"]
        self._warn_of_short(
            f"{unresolved:.0%} of the sea's energy is left out, for it", unresolved > _native.MUCH_UNRESOLVED
        )
        return table_of(
            {"heading": heading, **dict(zip(_MODES, row.pop("motion"), strict=True)), **row}
            for heading, row in zip(directions, found, strict=True)
        )

    def wave_model(self) -> WaveModel:
        """Fits the small model that a moving body steps with."""
        model, cautions = self._native.wave_model()
        warn(cautions)
        return WaveModel(model.to_bytes())

    def __repr__(self) -> str:
        return f"<Solver: {self.panels} panels, for periods from {self.shortest_period:.3g} s>"
