"""What a crowd and a tank share: numbered bodies, and their fittings."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from . import _native
from ._body import Body
from ._fittings import Fittings, Foil, Line, Thruster
from ._records import MassProperties
from ._solver import WaveModel
from ._values import Turn, Vector, expect, named_fields

Model: TypeAlias = Literal["exact", "probes", "vertical"]
# A name, or the terms that differ from those of "shape", such as {"skin_friction": 2}.
Resistance: TypeAlias = Literal["shape", "none"] | Mapping[str, float]

Native = TypeVar("Native", _native.Crowd, _native.Tank)


@dataclass(kw_only=True)
class Changes:
    """To a body's state. What is None stays as it is."""

    position: Vector | None = None
    rotation: Turn | None = None
    velocity: Vector | None = None
    angular_velocity: Turn | None = None
    force: Vector | None = None
    torque: Turn | None = None
    mass_properties: MassProperties | None = None
    gravity_scale: float | None = None
    locked_translation: tuple[bool, bool, bool] | None = None
    locked_rotation: tuple[bool, bool, bool] | None = None


def floater(
    body: Body,
    model: Model | None,
    probes: int | None,
    resistance: Resistance | None,
    wave_model: WaveModel | None,
    fittings: Fittings | None,
) -> dict[str, Any]:
    return {
        "body": expect(body, Body, "body")._body,
        "model": model,
        "probes": probes,
        "resistance": dict(resistance) if isinstance(resistance, Mapping) else resistance,
        "wave_model": wave_model._native if wave_model else None,
        "fittings": fittings,
    }


class Moving(Generic[Native]):
    def __init__(self, native: Native) -> None:
        self._native: Native = native
        self._bodies: set[int] = set()
        self._fittings: dict[int, Fittings] = {}

    @property
    def bodies(self) -> list[int]:
        """The number of each body that is in."""
        return sorted(self._bodies)

    def fittings(self, body: int) -> Fittings:
        """A body's own fittings, to read or to change between steps."""
        return self._fittings.setdefault(self._known(body), Fittings())

    def water_aboard(self, body: int) -> float:
        """What has come in over its rims and through its leaks, in m³."""
        return self._native.water_aboard(self._known(body))

    def set_water_aboard(self, body: int, volume: float) -> None:
        """Bails it out, or pours water in."""
        self._send_fittings()
        self._native.set_water_aboard(self._known(body), volume)

    def remove(self, body: int) -> None:
        """Takes a body out, if it is in, and drops the lines that lead to it."""
        if body in self._bodies:
            self._bodies.remove(body)
            self._native.remove(body)
            self._fittings.pop(body, None)
            for fittings in self._fittings.values():
                fittings.lines[:] = [line for line in fittings.lines if line.to_body != body]

    def _known(self, body: int) -> int:
        if body not in self._bodies:
            raise ValueError(f"there is no such body as {body!r}: it was removed, or never added")
        return body

    def _note(self, number: int, fittings: Fittings | None) -> int:
        self._bodies.add(number)
        if fittings is not None:
            # A copy, so that one set can be given to many bodies.
            self._fittings[number] = copy.deepcopy(fittings)
        return number

    def _send_fittings(self) -> None:
        for body, fittings in self._fittings.items():
            with named_fields():
                self._native.set_fittings(body, fittings)

    def _fetch_forces(self) -> None:
        for body in self._fittings:
            own: Fittings = self._fittings[body]
            pulling: list[Thruster | Foil | Line] = [*own.thrusters, *own.foils, *own.lines]
            for fitting, force in zip(pulling, self._native.fitting_forces(body), strict=True):
                fitting.force = tuple(force)
