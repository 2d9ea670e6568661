"""Results. A list of them goes straight into `pandas.DataFrame`."""

import dataclasses
import html
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from ._table import Plot, Table
from ._units import in_words
from ._values import Point

T = TypeVar("T")


def frozen(value: Any) -> Any:
    """With tuples in place of lists."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def record(kind: Callable[..., T], fields: Mapping[str, Any], **parts: Callable[[Any], object]) -> T:
    """`parts` make the fields that are more than numbers."""
    makers: dict[str, Callable[[Any], object]] = dict.fromkeys(fields, frozen) | parts
    return kind(**{name: it if it is None else makers[name](it) for name, it in fields.items()})


class Record:
    """It prints as a list of its figures, with their units."""

    def _figures(self) -> list[tuple[str, Any]]:
        assert dataclasses.is_dataclass(self)
        return [(it.name, getattr(self, it.name)) for it in dataclasses.fields(self)]

    def __str__(self) -> str:
        width = max(len(name) for name, _ in self._figures()) + 2
        lines = (f"{name:{width}}{in_words(name, value)}" for name, value in self._figures())
        return "\n".join(line.replace("\n", "\n" + " " * width) for line in lines)

    def _repr_html_(self) -> str:
        def cell(name: str, value: object) -> str:
            if isinstance(value, Record | Table):
                return value._repr_html_()
            return html.escape(in_words(name, value))

        rows = (f"<tr><th>{name}</th><td>{cell(name, value)}</td></tr>" for name, value in self._figures())
        return f"<table>{''.join(rows)}</table>"


@dataclass(frozen=True)
class MassProperties(Record):
    """G is in the shape's axes. The inertia is about G: three rows of three in 3D, and one number in 2D."""

    mass: float
    center_of_gravity: Point
    inertia: tuple[Point, ...] | float


@dataclass(frozen=True)
class Hollow(Record):
    """A space that water can fill, unless it is sealed."""

    volume: float
    center: Point
    sealed: bool


@dataclass(frozen=True)
class Rest(Record):
    """A pose that a body stays in. Points are in the shape's axes, and `up` points at the sky.

    Heel is starboard down, and trim bow down. `waterline` is along `up`, and `bg` is the height of G above B.
    `gm` is against the tilt that is resisted least.
    """

    tilt: float
    heel: float
    trim: float
    draft: float | None
    draft_amidships: float | None
    waterline: float | None
    freeboard: float | None
    submerged_fraction: float
    gm: float
    gm_transverse: float
    gm_longitudinal: float | None
    bg: float
    up: Point
    center_of_buoyancy: Point
    metacenter: Point
    swamped: bool
    stability: Literal["stable", "neutral"]


@dataclass(frozen=True)
class RightingPoint(Record):
    """The righting arm `gz` at one heel, and the area under the curve up to there."""

    heel: float
    gz: float
    trim: float
    area: float
    past_downflooding: bool
    trim_is_stable: bool


@dataclass(frozen=True)
class RightingCurve(Record):
    """`points` has the columns of a `RightingPoint`. `dry_maximum` is the greatest arm before it takes water."""

    gm: float
    maximum: RightingPoint | None
    dry_maximum: RightingPoint | None
    vanishing: RightingPoint | None
    loll_angle: float | None
    equilibrium_angle: float | None
    downflooding_angle: float | None
    points: Table

    def plot(self) -> Plot:
        """The arm against the heel, shaded where it takes water."""
        limit = (
            None
            if self.downflooding_angle is None
            else (math.degrees(self.downflooding_angle), "takes water")
        )
        return self.points._plot("heel", ["gz"], None, "", limit)

    def _repr_html_(self) -> str:
        return self.plot().svg + super()._repr_html_()


@dataclass(frozen=True)
class ResistanceCurve(Record):
    """`rows` has speed, froude, resistance, its parts friction, waves and pressure, power, trim, rise and planing."""

    streamlining: float
    rows: Table

    def plot(self) -> Plot:
        """The resistance, the power, the trim and the rise against the speed."""
        return self.rows.plot("speed", "resistance", "power", "trim", "rise")


@dataclass(frozen=True)
class Natural(Record):
    """A natural period, with the share of critical damping that making waves gives."""

    period: float
    damping_ratio: float


@dataclass(frozen=True)
class NaturalPeriods(Record):
    """A mode with no stiffness has none."""

    heave: Natural | None
    roll: Natural | None
    pitch: Natural | None


@dataclass(frozen=True)
class Drafts(Record):
    """At the perpendiculars and half way between them, with the sea water that damage has let in."""

    aft: float
    mid: float
    forward: float
    deck_freeboard: float | None
    flooded_volume: float


@dataclass(frozen=True)
class Weather(Record):
    """The figures of the IMO's weather criterion."""

    wind_area: float
    wind_lever: float
    gust_arm: float
    roll_period: float | None
    roll: float | None
    area_a: float | None
    area_b: float | None


@dataclass(frozen=True)
class Heeled(Record):
    """What happens to one side. `arms` has each cause, its arm when upright, and the heel that it gives."""

    deck_edge_angle: float | None
    downflooding_angle: float | None
    downflooding_opening: str | None
    weather: Weather | None
    arms: Table


@dataclass(frozen=True)
class Station(Record):
    """The shear and the bending moment at one place along the hull."""

    x: float
    shear: float
    moment: float


@dataclass(frozen=True)
class Strength(Record):
    """Shear and bending in still water. The maxima are the greatest in size, anywhere along the hull."""

    max_shear: Station
    max_moment: Station
    stations: Table

    def plot(self) -> Plot:
        """The shear and the moment along the hull."""
        return self.stations.plot("x", "shear", "moment")


@dataclass(frozen=True)
class Pose(Record):
    """The place of the shape's origin, and its rotation: a quaternion x, y, z, w, or in 2D an angle."""

    position: Point
    rotation: Point | float


@dataclass(frozen=True)
class BodyState(Pose):
    """The velocity is that of G. Vectors are in the world's axes."""

    velocity: Point
    angular_velocity: Point | float
    mass_properties: MassProperties


@dataclass(frozen=True)
class Wrench(Record):
    """A force at G, and a torque about it."""

    force: Point
    torque: Point | float


@dataclass(frozen=True)
class Forces(Record):
    """The force on a body in one step, term by term, in the world's axes. It leaves out the body's weight."""

    submerged_fraction: float
    center_of_buoyancy: Point | None
    total: Wrench
    buoyancy: Wrench
    pressure_drag: Wrench
    skin_friction: Wrench
    linear_drag: Wrench
    wave_damping: Wrench
    added_mass: Wrench
    wind: Wrench
    fittings: Wrench
    water_aboard: Wrench


def forces_of(fields: Mapping[str, Any]) -> Forces:
    terms = {name: record(Wrench, it) for name, it in fields.items() if isinstance(it, dict)}
    return record(Forces, {**fields, **terms})


@dataclass(frozen=True)
class Event(Record):
    """What happened to a body in a step. One that has failed gets no force while its fault lasts."""

    kind: Literal["entered", "left", "line_dropped", "failed"]
    body: int
    message: str | None
