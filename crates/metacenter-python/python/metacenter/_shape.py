"""Shapes: how they are made, and what lies below a waterline."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._records import Hollow, MassProperties, record
from ._table import Table, table_of
from ._values import Fluid, Path, Point, Turn, Vector, numbers, rows, written
from ._warn import warn

# What `__reduce__` returns: a function that makes the shape again, and its arguments.
_Recipe: TypeAlias = tuple[Callable[..., "Shape"], tuple[Any, ...]]


class _Reading(NamedTuple):
    name: str
    units: str | None
    scale: str | None
    up: str | None
    forward: str | None
    flooded: bool
    mirror: bool
    strict: bool


class _Trimesh(Protocol):
    @property
    def vertices(self) -> ArrayLike: ...
    @property
    def faces(self) -> ArrayLike: ...


class Shape:
    """A solid, or in 2D an outline that is 1 m thick. It never changes, and it pickles without its file.

    Primitives are centred on the origin, with y up and their axes along y.
    """

    name: str
    dimension: int
    volume: float
    surface_area: float
    centroid: Point
    bounds: tuple[Point, Point]
    triangle_count: int
    up: str
    forward: str
    repairs: tuple[str, ...]
    _native: _native.Shape
    _recipe: Callable[[], _Recipe]

    def __init__(self) -> None:
        raise TypeError("make a shape with Shape.read, Shape.mesh, Shape.cuboid or the like")

    @staticmethod
    def read(
        path: Path,
        *,
        units: str | None = None,
        scale: float | Vector | None = None,
        up: str | None = None,
        forward: str | None = None,
        flooded: bool = False,
        mirror: bool = False,
        strict: bool = False,
    ) -> "Shape":
        """Reads any file that the command can, and repairs it. The options are the command's flags."""
        factors = None if scale is None else written(scale)
        return _read(_Reading(os.fspath(path), units, factors, up, forward, flooded, mirror, strict))

    @staticmethod
    def mesh(
        vertices: ArrayLike,
        triangles: ArrayLike,
        *,
        units: str | None = None,
        up: str = "y",
        forward: str | None = None,
        mirror: bool = False,
        strict: bool = False,
    ) -> "Shape":
        """From arrays of the shapes (n, 3) and (m, 3). The mesh is repaired as that of a file is."""
        points, corners = rows(vertices, "vertices", 3), rows(triangles, "triangles", 3)
        if not ((corners >= 0) & (corners < len(points)) & (corners % 1 == 0)).all():
            raise ValueError(
                f"triangles must hold whole numbers from 0 to {len(points) - 1}, one for each vertex"
            )
        flat = points.astype(np.float64).ravel(), corners.astype(np.uint32).ravel()
        native = _native.Shape.mesh(*flat, _Reading("mesh", units, None, up, forward, False, mirror, strict))
        warn(native.describe()["warnings"])
        return kept_whole(native, forward, flooded=False)

    @staticmethod
    def from_trimesh(
        mesh: _Trimesh,
        *,
        units: str | None = None,
        up: str = "z",
        forward: str | None = None,
        mirror: bool = False,
        strict: bool = False,
    ) -> "Shape":
        """From a `trimesh.Trimesh`, or anything with `vertices` and `faces`. By default z is up, as in trimesh."""
        if not hasattr(mesh, "faces"):
            raise TypeError(f"a {type(mesh).__name__} is not one mesh; use trimesh.load_mesh, or Shape.read")
        return Shape.mesh(
            mesh.vertices, mesh.faces, units=units, up=up, forward=forward, mirror=mirror, strict=strict
        )

    @staticmethod
    def cuboid(size: Vector) -> "Shape":
        """A box with these whole lengths along x, y and z."""
        return _primitive("cuboid", numbers(size, "size"))

    @staticmethod
    def sphere(radius: float) -> "Shape":
        """An exact ball."""
        return _primitive("sphere", [radius])

    @staticmethod
    def cylinder(radius: float, height: float) -> "Shape":
        """An exact cylinder."""
        return _primitive("cylinder", [radius, height])

    @staticmethod
    def capsule(radius: float, height: float) -> "Shape":
        """`height` is that of the straight part."""
        return _primitive("capsule", [radius, height])

    @staticmethod
    def cone(radius: float, height: float) -> "Shape":
        """With its point up."""
        return _primitive("cone", [radius, height])

    @staticmethod
    def rectangle(size: Vector) -> "Shape":
        """In 2D, with this width and height."""
        return _primitive("rectangle", numbers(size, "size"))

    @staticmethod
    def circle(radius: float) -> "Shape":
        """In 2D."""
        return _primitive("circle", [radius])

    @staticmethod
    def stadium(radius: float, height: float) -> "Shape":
        """A capsule in 2D."""
        return _primitive("stadium", [radius, height])

    @staticmethod
    def polygon(points: ArrayLike, holes: Sequence[ArrayLike] = ()) -> "Shape":
        """In 2D, from corners in either order."""
        rings = [rows(ring, "points", 2).tolist() for ring in (points, *holes)]
        return _made(
            _native.Shape.polygon(rings[0], rings[1:]), lambda: (Shape.polygon, (rings[0], rings[1:]))
        )

    @staticmethod
    def compound(shapes: Sequence["Shape"]) -> "Shape":
        """Several shapes as one. Where they overlap they are united."""
        parts = tuple(shapes)
        return _made(
            _native.Shape.compound([part._native for part in parts]), lambda: (Shape.compound, (parts,))
        )

    def scaled(self, factors: float | Vector) -> "Shape":
        """By one factor, or one for each axis. A negative one mirrors."""
        given = numbers(factors, "factors")
        return self._then("scaled", given * self.dimension if len(given) == 1 else given)

    def rotated(self, rotation: Turn) -> "Shape":
        """About the origin, by a quaternion x, y, z, w, or in 2D by an anticlockwise angle."""
        return self._then("rotated", numbers(rotation, "rotation"))

    def translated(self, offset: Vector) -> "Shape":
        """Moved by this much."""
        return self._then("translated", numbers(offset, "offset"))

    def flooded(self) -> "Shape":
        """With water in its open hollows."""
        return self._then("flooded")

    def with_axes(self, up: str, forward: str | None = None) -> "Shape":
        """Declares which of its axes is up and which is forward, such as "z" and "-x". It does not move."""
        return self._then("with_axes", up, forward)

    def with_thickness(self, thickness: float) -> "Shape":
        """A 2D shape with another thickness than 1 m."""
        return self._then("with_thickness", thickness)

    def _then(self, method: str, *arguments: object) -> "Shape":
        return _made(
            getattr(self._native, method)(*arguments), lambda: (Shape._then, (self, method, *arguments))
        )

    @property
    def enclosed_volume(self) -> float:
        """The most that it can displace: its volume with that of its dry hollows."""
        return self._native.enclosed_volume()

    def hollows(self) -> list[Hollow]:
        """Its open hollows and sealed voids."""
        return [record(Hollow, it) for it in self._native.hollows()]

    def mass_properties(self, density: float | str) -> MassProperties:
        """Of a solid piece of this material."""
        return record(MassProperties, self._native.mass_properties(density))

    def hydrostatics(
        self,
        waterline: ArrayLike,
        *,
        heel: float = 0.0,
        trim: float = 0.0,
        fluid: Fluid = "fresh",
        center_of_gravity: Vector | None = None,
        baseline: float | None = None,
    ) -> Table:
        """A row for each waterline, which is a height along the up axis. The GMs need a centre of gravity."""
        table, cautions = self._native.hydrostatics(
            {
                "waterlines": numbers(waterline, "waterline"),
                "heel": heel,
                "trim": trim,
                "fluid": fluid,
                "center_of_gravity": center_of_gravity,
                "baseline": baseline,
            }
        )
        warn(cautions)
        return table_of(table)

    def to_mesh(self) -> tuple[NDArray[np.float64], NDArray[np.uint32]]:
        """The vertices and the triangles of a 3D shape, after repair."""
        vertices, triangles = self._native.to_mesh()
        return vertices.reshape(-1, 3), triangles.reshape(-1, 3)

    def to_rings(self) -> list[NDArray[np.float64]]:
        """The outlines of a 2D shape. Each island's runs anticlockwise, and is followed by those of its holes."""
        return [np.array(ring) for ring in self._native.to_rings()]

    def save(self, path: Path) -> None:
        """Saves the repaired mesh in metres, as .obj, .stl or .ply."""
        warn(self._native.command(["inspect", "shape", f"--write={os.fspath(path)}"])[1])

    def __reduce__(self) -> _Recipe:
        return self._recipe()

    def __repr__(self) -> str:
        size = " × ".join(f"{high - low:.4g}" for low, high in zip(*self.bounds, strict=True))
        axes = f"{self.up} up, {self.forward} forward" if self.dimension == 3 else "2D"
        repairs = f", repairs: {len(self.repairs)}" if self.repairs else ""
        return f"<Shape {self.name}: {size} m, {self.volume:.6g} m³, {axes}{repairs}>"


def _made(native: _native.Shape, recipe: Callable[[], _Recipe]) -> Shape:
    shape, figures = object.__new__(Shape), native.describe()
    del figures["warnings"], figures["is_from_file"]
    vars(shape).update(record(dict, figures), _native=native, _recipe=recipe)
    return shape


def _primitive(kind: str, sizes: list[float]) -> Shape:
    return _made(_native.Shape.primitive(kind, sizes), lambda: (_primitive, (kind, sizes)))


def _read(reading: _Reading) -> Shape:
    native = _native.Shape.read(reading)
    figures = native.describe()
    warn(figures["warnings"])
    if figures["is_from_file"]:
        return kept_whole(native, reading.forward, reading.flooded)
    # A primitive in the command's notation, such as "sphere:1", would not stay exact as a mesh.
    return _made(native, lambda: (_read, (reading,)))


def kept_whole(native: _native.Shape, forward: str | None, flooded: bool) -> Shape:
    """A shape that pickles as its repaired surface, so that no worker needs its file or repairs it again."""

    def recipe() -> _Recipe:
        figures = native.describe()
        if figures["dimension"] == 2:
            return _from_rings, (native.to_rings(), flooded)
        return _from_surface, (*native.to_mesh(), native.history(), figures["up"], forward, flooded)

    return _made(native, recipe)


def _from_surface(
    vertices: NDArray[np.float64],
    triangles: NDArray[np.uint32],
    history: tuple[Any, ...],
    up: str,
    forward: str | None,
    flooded: bool,
) -> Shape:
    # Dask hands over arrays that are not aligned.
    native = _native.Shape.restore(vertices.copy(), triangles.copy(), history).with_axes(up, forward)
    return kept_whole(native.flooded() if flooded else native, forward, flooded)


def _from_rings(rings: list[list[list[float]]], flooded: bool) -> Shape:
    islands: list[list[list[list[float]]]] = []
    for ring in rings:
        x, y = (np.array(ring) - ring[0]).T
        if x @ np.roll(y, -1) > y @ np.roll(x, -1):
            islands.append([])
        islands[-1].append(ring)
    shape = Shape.compound([Shape.polygon(outline, holes) for outline, *holes in islands])
    return shape.flooded() if flooded else shape
