"""A ready-made world, and scene files."""

import math
import os
from functools import partial
from typing import Any, Literal

from . import _native
from ._body import Body
from ._fittings import Fittings
from ._moving import Changes, Model, Moving, Resistance, floater
from ._records import BodyState, Event, Forces, MassProperties, Pose, forces_of, record
from ._solver import WaveModel
from ._table import Table, table_of
from ._values import Path, Turn, Vector, expect, named_fields
from ._warn import warn
from ._water import Water


class Tank(Moving[_native.Tank]):
    """A world with water, contacts between bodies, and a floor and walls if you want them."""

    events: list[Event]

    def __init__(
        self,
        water: Water | None = None,
        *,
        dimension: Literal[2, 3] = 3,
        rate: float = 120.0,
        floor: float | None = None,
        walls: float | None = None,
    ) -> None:
        """It takes `rate` steps a second. `floor` is a height, and `walls` a distance from the origin."""
        self._water, self._rate, self.events = expect(water or Water(), Water, "water"), rate, []
        super().__init__(_native.Tank(self._water._native, dimension, (rate, floor, walls)))

    @property
    def water(self) -> Water:
        """Setting it wakes the bodies."""
        return self._water

    @water.setter
    def water(self, water: Water) -> None:
        self._native.set_water(expect(water, Water, "water")._native)
        self._water = water

    @property
    def time(self) -> float:
        """At the end of the last step."""
        return self._native.time()

    def add(
        self,
        body: Body,
        *,
        position: Vector | None = None,
        rotation: Turn | None = None,
        velocity: Vector | None = None,
        angular_velocity: Turn | None = None,
        model: Model | None = None,
        probes: int | None = None,
        resistance: Resistance | None = None,
        wave_model: WaveModel | None = None,
        fittings: Fittings | None = None,
    ) -> int:
        """Adds a body, by default at rest at the origin, and returns its number."""
        start = Changes(
            position=position, rotation=rotation, velocity=velocity, angular_velocity=angular_velocity
        )
        with named_fields():
            number, cautions = self._native.add(
                floater(body, model, probes, resistance, wave_model, fittings), start
            )
        self._note(number, fittings)
        warn(cautions)
        return number

    def state(self, body: int) -> BodyState:
        """A body as it is after the last step."""
        return record(
            BodyState, self._native.state(self._known(body)), mass_properties=partial(record, MassProperties)
        )

    def set_state(
        self,
        body: int,
        *,
        position: Vector | None = None,
        rotation: Turn | None = None,
        velocity: Vector | None = None,
        angular_velocity: Turn | None = None,
        force: Vector | None = None,
        torque: Turn | None = None,
        mass_properties: MassProperties | None = None,
    ) -> None:
        """Changes what is given. A force at G, or a torque, is held until it is changed again."""
        changes = Changes(
            position=position, rotation=rotation, velocity=velocity, angular_velocity=angular_velocity
        )
        changes.force, changes.torque, changes.mass_properties = force, torque, mass_properties
        with named_fields():
            self._native.set_state(self._known(body), changes)

    def pose(self, body: int) -> Pose:
        """Where to draw a body after `advance`: between its last two steps."""
        return record(Pose, self._native.pose(self._known(body)))

    def forces(self, body: int) -> Forces | None:
        """The water's force on a body in its last step, term by term, unless that failed."""
        found = self._native.forces(self._known(body))
        return None if found is None else forces_of(found)

    def step(self) -> None:
        """Takes one step."""
        self._advance(None)

    def advance(self, seconds: float) -> int:
        """For a live display: takes the steps that fit in a frame's time, at most 0.1 s, and returns how many."""
        return self._advance(seconds)

    def run(self, seconds: float, *, every: int = 1) -> Table:
        """Steps for this long, and returns a row for each body after every so many steps."""
        if not (0 <= seconds < math.inf and every >= 1):
            raise ValueError(
                f"seconds must be finite and 0 or more, and every 1 or more, not {seconds} and {every}"
            )
        rows, events = [], []
        for step in range(1, round(seconds * self._rate) + 1):
            self.step()
            events += self.events
            for body in self.bodies if step % every == 0 else []:
                state = self._native.state(body)
                del state["mass_properties"]
                rows.append({"time": self.time, "body": body, **state})
        self.events = events
        return table_of(rows)

    def _advance(self, seconds: float | None) -> int:
        self._send_fittings()
        steps, events = self._native.advance(seconds)
        self._fetch_forces()
        self.events = [record(Event, event) for event in events]
        warn(f"body {it.body} gets no force: {it.message}" for it in self.events if it.kind == "failed")
        return steps


def simulate(scene: Path, *, csv: Path | None = None, plot: Path | None = None) -> list[dict[str, Any]]:
    """Runs a scene file, and returns the last state of each body as the command's JSON has it.

    `csv` gets every body at every step, and `plot` an SVG of height and tilt.
    """
    files = [
        f"--{flag}={os.fspath(path)}" for flag, path in (("csv", csv), ("plot", plot)) if path is not None
    ]
    found, cautions = _native.simulate(["simulate", *files, "--", os.fspath(scene)])
    warn(cautions)
    return list(found["bodies"])
