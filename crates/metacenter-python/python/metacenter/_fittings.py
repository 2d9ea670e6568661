"""What can be fitted to a body. Points and vectors are in the shape's own axes."""

from dataclasses import KW_ONLY, dataclass, field

from ._values import Point, Vector


@dataclass(slots=True)
class Thruster:
    """A propeller or a jet. `thrust` is at rest and at full throttle, and `angle` turns it about the up axis."""

    at: Vector
    direction: Vector
    thrust: float
    diameter: float
    _: KW_ONLY
    throttle: float = 1.0
    angle: float = 0.0
    force: Point = field(default=(0.0, 0.0, 0.0), init=False)


@dataclass(slots=True)
class Foil:
    """A rudder, a keel, a hydrofoil or a sail. `chord` points to the leading edge, and `angle` turns it about `span`.

    It is `rooted` if one end meets a hull. In 2D the span has three numbers, and is along z.
    """

    at: Vector
    span: Vector
    chord: Vector
    _: KW_ONLY
    angle: float = 0.0
    rooted: bool = False
    force: Point = field(default=(0.0, 0.0, 0.0), init=False)


@dataclass(slots=True)
class Line:
    """A rope or a chain, to a point of the world or of `to_body`. `stiffness` is EA in N, and `weight` is in N/m.

    It is dropped when `to_body` is removed.
    """

    at: Vector
    to: Vector
    length: float
    stiffness: float
    _: KW_ONLY
    weight: float = 0.0
    to_body: int | None = None
    force: Point = field(default=(0.0, 0.0, 0.0), init=False)


@dataclass(slots=True)
class Leak:
    """A hole, which floods the nearest hollow. An area of zero plugs it."""

    at: Vector
    area: float


@dataclass(slots=True)
class Ballast:
    """A tank of the water that the body is in. Leave its mass out of the body's."""

    at: Vector
    volume: float
    fill: float


@dataclass(slots=True, kw_only=True)
class Fittings:
    """One body's fittings. Each step reads them, and writes each one's `force` in the world's axes.

    A body is `floodable` if its material is really an empty shell, so that a leak can fill it.
    """

    thrusters: list[Thruster] = field(default_factory=list)
    foils: list[Foil] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    leaks: list[Leak] = field(default_factory=list)
    ballast: list[Ballast] = field(default_factory=list)
    floodable: bool = False
