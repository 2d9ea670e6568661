"""A shape with its load, at rest in still water."""

import html
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._records import MassProperties, ResistanceCurve, Rest, RightingCurve, RightingPoint, record
from ._shape import Shape
from ._table import Plot, Table, table_of
from ._values import (
    Fluid,
    Path,
    PickledByFields,
    Trim,
    Turn,
    Vector,
    expect,
    named_fields,
    numbers,
    several,
    written,
)
from ._warn import warn


class Afloat:
    """The questions that a body and a loaded vessel both answer. By default `fluid` is their own."""

    _body: _native.Body

    def _fluid(self, fluid: Fluid | None) -> Fluid:
        return self._body.fluid() if fluid is None else fluid

    def mass_properties(self) -> MassProperties:
        """With everything aboard, and any liquid as if frozen."""
        return record(MassProperties, self._body.mass_properties())

    def outcome_in(self, fluid: Fluid | None = None) -> Literal["floats", "neutral", "sinks"]:
        """Ask this first where it may sink: the other questions then raise `ValueError`."""
        return self._body.outcome_in(self._fluid(fluid))

    def rest_in(self, fluid: Fluid | None = None) -> Rest:
        """The pose that it rolls to from upright."""
        return record(Rest, self._body.rest_in(self._fluid(fluid))[0])

    def all_rests_in(self, fluid: Fluid | None = None) -> list[Rest]:
        """Every pose that it can rest in. The first has the least energy."""
        return [record(Rest, rest) for rest in self._body.all_rests_in(self._fluid(fluid))]

    def upright_gm_in(self, fluid: Fluid | None = None) -> float:
        """Its metacentric height when upright. Below zero, it rolls away."""
        return self._body.upright_gm_in(self._fluid(fluid))

    def spare_load_in(self, fluid: Fluid | None = None) -> float:
        """The mass that can be added at G before a rim dips or it sinks. It may lose its stability long before."""
        return self._body.spare_load_in(self._fluid(fluid))

    def tipping_angle_in(self, fluid: Fluid | None = None, rest: Rest | None = None) -> float:
        """How far it can be tipped in any direction and come back: by default, from `rest_in`."""
        return self._body.tipping_angle_in(self._fluid(fluid), rest.up if rest else None)

    def righting_curve_in(
        self, fluid: Fluid | None = None, heels: ArrayLike | None = None, trim: Trim = "free"
    ) -> RightingCurve:
        """The righting arm at each heel in radians: by default, every 5° from 0 to 90° to starboard."""
        angles = numbers(np.radians(range(0, 91, 5)) if heels is None else heels, "heels")
        point = partial(record, RightingPoint)
        found = self._body.righting_curve_in(self._fluid(fluid), angles, trim)
        return record(
            RightingCurve, found, points=table_of, maximum=point, dry_maximum=point, vanishing=point
        )

    def resistance_curve(self, speeds: ArrayLike, fluid: Fluid | None = None) -> ResistanceCurve:
        """Tows it at each speed in m/s. Where it finds no steady trim, the row is NaN."""
        found = self._body.resistance_curve(numbers(speeds, "speeds"), self._fluid(fluid))
        lost = ", ".join(f"{row['speed']:g}" for row in found["rows"] if row["resistance"] is None)
        warn([f"at {lost} m/s it finds no steady trim within 45°, or it ships water"] if lost else [])
        return record(ResistanceCurve, found, rows=table_of)

    def plot(self) -> Plot:
        """Draws it afloat, with G, B and M."""
        verdict, picture = self._body.afloat(is_drawn=True)
        if picture is None:
            raise ValueError(verdict)
        return Plot(picture)

    def __str__(self) -> str:
        return self._body.afloat(is_drawn=False)[0]

    def _repr_html_(self) -> str:
        verdict, picture = self._body.afloat(is_drawn=True)
        return "".join(f"<p>{html.escape(line)}</p>" for line in verdict.splitlines()) + (picture or "")


@dataclass(frozen=True)
class Liquid:
    """A liquid that fills this share of a space, which is a shape in the body's axes."""

    space: Shape
    fill: float
    density: Fluid = "fresh"


@dataclass(frozen=True)
class Body(Afloat, PickledByFields):
    """A shape with its load. Give one of `density`, `mass` and `floats_at`. Printed, it says how it floats.

    density: In kg/m³, or a name such as "oak". With `wall` and `infill`, it is that of a 3D print's material.
    floats_at: The waterline at which it floats level, which sets its mass.
    center_of_gravity: By default, the centroid of the material.
    gm: Moves G up or down to give this metacentric height.
    point_masses: Each a mass and its place. They are added last, and then the liquids.
    gyradii: The radii of gyration about G. By default, those of a uniform solid.
    fluid: "fresh", "sea", or a density.
    baseline: The height that drafts are measured from. By default, that of the lowest point.
    """

    shape: Shape
    _: KW_ONLY
    density: float | str | None = None
    mass: float | None = None
    floats_at: float | None = None
    center_of_gravity: Vector | None = None
    gm: float | None = None
    wall: float | None = None
    infill: float | None = None
    point_masses: Sequence[tuple[float, Vector]] = ()
    liquids: Sequence[Liquid] = ()
    gyradii: Turn | None = None
    fluid: Fluid = "fresh"
    baseline: float | None = None

    def __post_init__(self) -> None:
        expect(self.shape, Shape, "shape")
        liquids = [(liquid.space._native, liquid.fill, liquid.density) for liquid in self.liquids]
        with named_fields():
            vars(self)["_body"], cautions = _native.Body.load(self.shape._native, self, liquids)
        warn(cautions)

    def check(self, criteria: Path | Sequence[Path] = "imo", trim: Trim = "free") -> Table:
        """A row for each criterion of these built-in sets or files. It is a design aid, and no approval."""
        checks, cautions = self._body.check(several(criteria), trim)
        warn(cautions + (["G is assumed; give `center_of_gravity` or `gm`"] if self._assumes_g() else []))
        return table_of(checks)

    def report(self, path: Path, criteria: Path | Sequence[Path] = ()) -> None:
        """Writes how it floats as one HTML file."""
        if self.liquids:
            raise ValueError("a report counts no liquids; describe them in a vessel file")
        total = self.mass_properties()
        flags = {
            "output": os.fspath(path),
            "mass": written(total.mass),
            "fluid": written(self._body.fluid()),
            "cog": "" if self._assumes_g() and not self.point_masses else written(total.center_of_gravity),
            "baseline": "" if self.baseline is None else written(self.baseline),
            "criteria": ",".join(several(criteria)),
        }
        words = [f"--{flag}={value}" for flag, value in flags.items() if value]
        warn(self.shape._native.command(["report", "shape", *words])[1])

    def _assumes_g(self) -> bool:
        return self.density is None and self.center_of_gravity is None and self.gm is None
