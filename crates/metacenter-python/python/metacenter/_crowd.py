"""Forces for many bodies that another engine moves."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._body import Body
from ._fittings import Fittings
from ._moving import Changes, Model, Moving, Resistance, floater
from ._records import Forces, MassProperties, forces_of
from ._solver import WaveModel
from ._values import expect, named_fields
from ._warn import warn
from ._water import Water


class Crowd(Moving[_native.Crowd]):
    """Many bodies of any shapes, stepped together through arrays that have a row for each."""

    submerged_fractions: NDArray[np.float32]
    failures: dict[int, str]

    def __init__(self, dimension: Literal[2, 3] = 3) -> None:
        super().__init__(_native.Crowd(dimension))
        # The shape of one row of each kind.
        self._vector = (dimension,)
        self._rotation: tuple[int, ...] = (4,) if dimension == 3 else ()
        self._angular: tuple[int, ...] = (3,) if dimension == 3 else ()
        self._names: dict[int, str] = {}
        self.submerged_fractions, self.failures = np.zeros(0, np.float32), {}

    @property
    def places(self) -> int:
        """How many rows each array has: one more than the greatest number so far."""
        return self._native.places()

    def add(
        self,
        body: Body,
        *,
        model: Model | None = None,
        probes: int | None = None,
        resistance: Resistance | None = None,
        wave_model: WaveModel | None = None,
        fittings: Fittings | None = None,
    ) -> int:
        """Adds a body and returns its row. That of a removed body is used again."""
        given = floater(body, model, probes, resistance, wave_model, fittings)
        with named_fields():
            return self._note(self._native.add(given), fittings)

    def configure(
        self,
        body: int,
        *,
        mass_properties: MassProperties | None = None,
        gravity_scale: float | None = None,
        locked_translation: tuple[bool, bool, bool] | None = None,
        locked_rotation: tuple[bool, bool, bool] | None = None,
    ) -> None:
        """Tells it how your engine moves a body. The locks are along the world's axes."""
        changes = Changes(mass_properties=mass_properties, gravity_scale=gravity_scale)
        changes.locked_translation, changes.locked_rotation = locked_translation, locked_rotation
        self._native.configure(self._known(body), changes)

    def set_asleep(self, body: int, is_asleep: bool) -> None:
        """A body that is asleep gets no force, and costs nothing."""
        self._native.set_asleep(self._known(body), is_asleep)

    def watch(self, body: int, is_watched: bool = True) -> None:
        """Asks for a body's `terms` from the next step on."""
        self._native.watch(self._known(body), is_watched)

    def terms(self, body: int) -> Forces | None:
        """The force on a watched body in its last step, term by term."""
        found = self._native.terms(self._known(body))
        return None if found is None else forces_of(found)

    def step(
        self,
        water: Water,
        positions: ArrayLike,
        rotations: ArrayLike,
        velocities: ArrayLike,
        angular_velocities: ArrayLike,
        *,
        time: float,
        dt: float,
        substeps: int = 1,
        applied: tuple[ArrayLike, ArrayLike] | None = None,
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Returns the force to hold at each G, and the torque, for one step of semi-implicit Euler.

        Positions are those of the shapes' origins, and velocities those of G. A rotation is a quaternion x, y, z, w,
        or in 2D an angle. Contiguous float32 arrays are not copied. `applied` has the other known forces and torques,
        gravity aside. A body with a fault, such as a NaN, gets no force, a warning and an entry in `failures`.
        """
        motions = (
            self._checked(positions, "positions", self._vector),
            self._checked(rotations, "rotations", self._rotation),
            self._checked(velocities, "velocities", self._vector),
            self._checked(angular_velocities, "angular_velocities", self._angular),
        )
        others = applied and (
            self._checked(applied[0], "the applied forces", self._vector),
            self._checked(applied[1], "the applied torques", self._angular),
        )
        self._send_fittings()
        forces, torques, self.submerged_fractions = self._native.step(
            expect(water, Water, "water")._native, motions, others, (time, dt, substeps)
        )
        self._fetch_forces()
        earlier, self.failures = self.failures, dict(self._native.failures())
        warn(
            f"{self._names.get(body, f'body {body}')} gets no force: {why}"
            for body, why in self.failures.items()
            if body not in earlier
        )
        return forces.reshape(-1, *self._vector), torques.reshape(-1, *self._angular)

    def _checked(self, values: ArrayLike, name: str, row: tuple[int, ...]) -> NDArray[np.float32]:
        array = np.asarray(values, np.float32, order="C")
        if array.shape != (self.places, *row):
            raise ValueError(f"{name} must have the shape {(self.places, *row)}, but has {array.shape}")
        return array if array.flags.aligned else array.copy()
