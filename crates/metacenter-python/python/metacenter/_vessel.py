"""Vessels: weights, compartments, loading conditions and their tables."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._body import Afloat
from ._records import Drafts, Heeled, Station, Strength, Weather, record
from ._shape import Shape
from ._table import Table, table_of
from ._values import Fluid, Path, Trim, Vector, numbers, several
from ._warn import warn


@dataclass(frozen=True)
class Weight:
    """A mass at a point. For bending, it is spread between the two stations of `span`, if it has one."""

    name: str
    mass: float
    center_of_gravity: Vector
    span: Vector | None = None


@dataclass(frozen=True)
class Condition:
    """What is aboard besides the vessel's own weights. `fills` has the share of each compartment, by name."""

    name: str = ""
    weights: Sequence[Weight] = ()
    fills: dict[str, float] = field(default_factory=dict)


def _weights(found: Sequence[Mapping[str, Any]]) -> list[Weight]:
    return [record(Weight, weight) for weight in found]


def _condition(found: Mapping[str, Any]) -> Condition:
    return record(Condition, found, weights=_weights, fills=dict)


class Vessel:
    """A ship from a vessel file, or a bare hull. One from a file pickles as its path."""

    name: str
    weights: list[Weight]
    conditions: list[Condition]
    compartments: Table
    damage_cases: dict[str, list[str]]

    def __init__(self, shape: Shape, *, fluid: Fluid = "fresh", baseline: float | None = None) -> None:
        """A bare hull, for cross curves and limits, or for conditions of your own."""
        self._take(_native.Vessel.bare(shape._native, fluid, baseline), None)
        self._recipe: tuple[Any, ...] = (partial(Vessel, fluid=fluid, baseline=baseline), (shape,))

    @staticmethod
    def read(path: Path) -> "Vessel":
        """Reads a vessel file."""
        vessel, whole = object.__new__(Vessel), os.path.abspath(path)
        vessel._take(_native.Vessel.read(path), whole)
        vessel._recipe = (Vessel.read, (whole,))
        return vessel

    def _take(self, native: _native.Vessel, path: str | None) -> None:
        found = native.describe()
        self._native, self._path, self.name = native, path, found["name"]
        self.weights, self.conditions = _weights(found["weights"]), list(map(_condition, found["conditions"]))
        self.compartments, self.damage_cases = table_of(found["compartments"]), dict(found["damage_cases"])
        warn(found["warnings"])

    def condition(self, name: str) -> Condition:
        """One of its own conditions. `dataclasses.replace` makes others from it."""
        return _condition(self._native.condition(name))

    def _chosen(self, condition: str | Condition | None) -> Condition:
        if condition is None:
            return self.conditions[0] if self.conditions else Condition()
        return self.condition(condition) if isinstance(condition, str) else condition

    def load(self, condition: str | Condition | None = None, damage: str | Sequence[str] = ()) -> "Loading":
        """In a condition, by default the first. `damage` names compartments or damage cases."""
        return Loading(self, self._chosen(condition), damage)

    def soundings(self, compartment: str, depths: ArrayLike | None = None) -> Table:
        """What a compartment holds at each depth: by default, in 20 steps from empty to full."""
        return table_of(
            self._native.soundings(compartment, None if depths is None else numbers(depths, "depths"))
        )

    def cross_curves(
        self,
        displacements: ArrayLike,
        heels: ArrayLike | None = None,
        lcg: float | None = None,
        trim: Trim = "free",
    ) -> Table:
        """KN at each displacement in kg and each heel: by default, every 10° to 90°."""
        angles = numbers(np.radians(range(0, 91, 10)) if heels is None else heels, "heels")
        return table_of(self._native.cross_curves(numbers(displacements, "displacements"), angles, lcg, trim))

    def limits(self, displacements: ArrayLike, criteria: Path | Sequence[Path] | None = None) -> Table:
        """The highest KG that meets the criteria at each displacement. By default they are the vessel's own."""
        sets = None if criteria is None else several(criteria)
        return table_of(self._native.limits(numbers(displacements, "displacements"), sets))

    def ballast(
        self,
        condition: str | Condition | None = None,
        *,
        using: str | Sequence[str],
        heel: float = 0.0,
        trim: float = 0.0,
        draft: float | None = None,
    ) -> Condition:
        """The condition with the least ballast that meets the target, or with a warning the nearest found."""
        found = self._native.ballast(self._chosen(condition), several(using), (heel, trim, draft))
        warn(
            [] if found["solved"] else ["no fills of those compartments meet the target; these come nearest"]
        )
        return _condition(found["condition"])

    def report(self, path: Path, condition: str | None = None) -> dict[str, bool]:
        """Writes its stability booklet as one HTML file, and returns whether each condition passes."""
        if self._path is None:
            raise ValueError("a booklet needs a vessel file; Body.report is for a bare shape")
        only = [] if condition is None else [f"--condition={condition}"]
        found, cautions = self._native.command(["report", self._path, f"--output={os.fspath(path)}", *only])
        warn(cautions)
        return {it["name"]: it["pass"] for it in found["conditions"]}

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        return f"<Vessel {self.name}: conditions {[it.name for it in self.conditions]}>"


class Loading(Afloat):
    """A vessel in one condition. It answers all that a `Body` does, net of free surfaces."""

    kg: float
    free_surface_correction: float
    weights: list[Weight]
    liquids: Table

    def __init__(self, vessel: Vessel, condition: Condition, damage: str | Sequence[str] = ()) -> None:
        self.vessel, self.condition, self.damage = vessel, condition, several(damage)
        self._native = vessel._native.load(condition, self.damage)
        self._body, found, cautions = self._native.describe()
        self.kg, self.free_surface_correction = found["kg"], found["free_surface_correction"]
        self.weights, self.liquids = _weights(found["weights"]), table_of(found["liquids"])
        self._extent: list[float] = found["extent"]
        warn(cautions)

    def drafts(self) -> Drafts:
        """At its rest."""
        return record(Drafts, self._native.drafts())

    def check(self, criteria: Path | Sequence[Path] | None = None, trim: Trim = "free") -> Table:
        """A row for each criterion: by default, the vessel's own. It is a design aid, and no approval."""
        checks, cautions = self._native.check(None if criteria is None else several(criteria), trim)
        warn(cautions)
        return table_of(checks)

    def heeled(self, side: Literal["starboard", "port"] = "starboard", trim: Trim = "free") -> Heeled:
        """Its heeling arms, its weather figures, and where water comes in."""
        found = self._native.heeled(side, trim)
        warn(found["weather"].pop("warnings") if found["weather"] else [])
        return record(Heeled, found, arms=table_of, weather=partial(record, Weather))

    def strength(self, stations: ArrayLike | None = None) -> Strength:
        """Shear and bending at these coordinates along the hull: by default, 21 from end to end."""
        places = np.linspace(self._extent[0], self._extent[1], 21) if stations is None else stations
        found, station = self._native.strength(numbers(places, "stations")), partial(record, Station)
        return record(Strength, found, stations=table_of, max_shear=station, max_moment=station)

    def __reduce__(self) -> tuple[Any, ...]:
        return Loading, (self.vessel, self.condition, self.damage)

    def __repr__(self) -> str:
        return (
            f"<Loading {self.condition.name!r} of {self.vessel.name}: {self.mass_properties().mass:.6g} kg>"
        )
