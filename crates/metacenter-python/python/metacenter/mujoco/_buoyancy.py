"""Copies each part's motion out of MuJoCo, and the water's force back in."""

import dataclasses
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._body import Body
from .._crowd import Crowd
from .._fittings import Fittings
from .._records import Forces
from .._shape import Shape
from .._values import expect
from .._warn import warn
from .._water import Water
from ._geoms import shape_of
from ._joints import Joints, WetLink
from ._links import Links
from ._parts import Motions, Parts

# Runge-Kutta integrates a held force exactly, as very many substeps of Euler's method would.
_RUNGE_KUTTA_SUBSTEPS = 32


class Buoyancy:
    """Water for one simulation of a model. Make a new one when the model's masses or geoms change."""

    def __init__(
        self,
        model: mujoco.MjModel,
        water: Water | None = None,
        *,
        bodies: Iterable[str | int] | None = None,
        shapes: Mapping[str | int, Shape] | None = None,
    ) -> None:
        """By default every body that can move floats, with the shape of its geoms.

        `bodies` names those that float. `shapes` gives some of them a hull of their own, in their own axes.
        """
        self._model, posed = model, mujoco.MjData(model)
        mujoco.mj_kinematics(model, posed)
        self._parts = parts = Parts(model, posed)
        named = [bodies] if isinstance(bodies, str) else bodies
        chosen = range(len(parts.all)) if named is None else sorted({parts.find(body) for body in named})
        given = {parts.find(body, in_own_axes=True): shape for body, shape in (shapes or {}).items()}
        found = {part: self._body(posed, part, given.get(part)) for part in chosen}
        self._floating = {part: body for part, body in found.items() if body}
        self._rows = {part: row for row, part in enumerate(self._floating)}
        self._links, self._joints = Links(model, parts), Joints(model, parts.all)
        self._jointed = {part: row for part, row in self._rows.items() if part in self._joints.parts}
        self._unjointed = {part: row for part, row in self._rows.items() if part not in self._jointed}
        self._users_forces, self._has_warned = np.zeros((0, 6)), False
        self._crowd, self.water = Crowd(), water or Water()
        self.reset()
        if model.opt.density or model.opt.viscosity:
            warn(["the model's own fluid adds its drag to ours; set its density and viscosity to 0"])
        if not self._floating:
            warn(["no body floats: give each one a joint, such as a freejoint, and a geom"])

    def _body(self, posed: mujoco.MjData, number: int, given: Shape | None) -> Body | None:
        part, name = self._parts.all[number], self._parts.name(number)
        try:
            with warnings.catch_warnings(record=True) as doubts:
                warnings.simplefilter("always")
                shape = given or shape_of(self._model, posed, part)
                body = Body(shape, mass=part.mass_properties.mass) if shape else None
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        warn(f"{name}: {doubt.message}" for doubt in doubts)
        return body

    def _row(self, body: str | int, *, in_own_axes: bool = False) -> int:
        if (part := self._parts.find(body, in_own_axes=in_own_axes)) not in self._rows:
            raise ValueError(f"the body {body!r} does not float")
        return self._rows[part]

    @property
    def water(self) -> Water:
        """It has z up, and the model's gravity. Set it to change the water."""
        return self._water

    @water.setter
    def water(self, water: Water) -> None:
        gravity = _gravity(self._model)
        if expect(water, Water, "water").gravity not in (None, gravity):
            raise ValueError(
                f"the water has a gravity of {water.gravity}, but the model's is {gravity}; leave it out"
            )
        self._water = dataclasses.replace(water, z_up=True, gravity=gravity)

    def reset(self) -> None:
        """Forgets the last steps and the water aboard. It is done for you when the clock goes back."""
        earlier, self._crowd, self._loads, self._time = self._crowd, Crowd(), _native.Loads(), -np.inf
        for number, body in self._floating.items():
            part, model = self._parts.all[number], self._model
            row = self._crowd.add(body)
            spared = np.average(model.body_gravcomp[part.members], weights=model.body_mass[part.members])
            self._crowd.configure(row, mass_properties=part.mass_properties, gravity_scale=1 - float(spared))
            self._crowd.watch(row, number in self._jointed)
            self._crowd._names[row] = self._parts.name(number)
        self._crowd._fittings = earlier._fittings

    def fittings(self, body: str | int) -> Fittings:
        """A body's thrusters, foils, lines, leaks and ballast, to read or to change between steps."""
        return self._crowd.fittings(self._row(body, in_own_axes=True))

    def index(self, body: str | int) -> int:
        """The number by which a line's `to_body` names a body."""
        return self._row(body, in_own_axes=True)

    def submerged_fraction(self, body: str | int) -> float:
        """The share of a body that was under water in the last step."""
        row, fractions = self._row(body), self._crowd.submerged_fractions
        return float(fractions[row]) if row < len(fractions) else 0.0

    def forces(self, body: str | int) -> Forces | None:
        """The force on a body in the last step, term by term. It is None until a step after the first call."""
        self._crowd.watch(self._row(body))
        return self._crowd.terms(self._row(body))

    def step(self, data: mujoco.MjData) -> None:
        """Call it in place of `mujoco.mj_step`."""
        if self._jointed and self._model.opt.integrator != mujoco.mjtIntegrator.mjINT_RK4:
            self._step_jointed(data)
        else:
            self.before_step(data)
            mujoco.mj_step(self._model, data)
        self.after_step(data)

    def before_step(self, data: mujoco.MjData) -> None:
        """Adds the water's forces to `xfrc_applied`, for one step that you take yourself."""
        if self._jointed and not self._has_warned:
            self._has_warned = True
            warn(["with RK4 or `before_step`, joints meet the water's inertia late, so light links shake"])
        self._prepare(data)
        # After a step, MuJoCo's poses are still those from before it.
        for stage in mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_comVel:
            stage(self._model, data)
        motions = self._parts.motions(data)
        linked = self._attach_loads(data, motions, self._rows)
        self._parts.push(data, motions, self._pushes(motions, linked))

    def after_step(self, data: mujoco.MjData) -> None:
        """Takes the water's forces off again, and leaves yours as they were."""
        data.xfrc_applied[: len(self._users_forces)] = self._users_forces
        self._users_forces = self._users_forces[:0]

    def _prepare(self, data: mujoco.MjData) -> None:
        if (len(data.qpos), len(data.xpos)) != (self._model.nq, self._model.nbody):
            raise ValueError("that data is of another model")
        self.after_step(data)
        if data.time < self._time:
            self.reset()
        if _gravity(self._model) != self._water.gravity:
            self.water = dataclasses.replace(self._water, gravity=None)
        self._time, self._users_forces = data.time, data.xfrc_applied.copy()

    def _step_jointed(self, data: mujoco.MjData) -> None:
        self._prepare(data)
        model, crowd, parts = self._model, self._crowd, self._parts
        mujoco.mj_step1(model, data)
        motions, start = parts.motions(data), data.qvel.copy()
        linked = self._attach_loads(data, motions, self._unjointed)
        saved, pushes = crowd._native.copy(), self._pushes(motions, linked)
        wet = [part for part, row in self._jointed.items() if crowd.submerged_fractions[row] > 0]
        states = [(self._rows[part], parts.state(part, motions)) for part in wet]
        responses = _native.responses(
            crowd._native, self._water._native, states, (data.time, model.opt.timestep)
        )
        links = {
            part: WetLink(model, data, parts.all[part], motions.centers[part], response)
            for part, response in zip(wet, responses, strict=True)
            if response
        }
        for part, link in links.items():
            pushes[part] += link.added @ link.expected
        parts.push(data, motions, pushes)
        self._joints.add(data, links.values())
        mujoco.mj_step2(model, data)
        # The crowd takes the step again knowing what the joints did, or it would answer that late as well.
        for part, link in links.items():
            motions.applied[part] += link.transmitted((data.qvel - start) / model.opt.timestep)
        crowd._native = saved
        self._pushes(motions, linked)

    def _attach_loads(self, data: mujoco.MjData, motions: Motions, rows: dict[int, int]) -> list[int]:
        """A body with a load gets the velocity of the two together."""
        linked, floating = self._links.describe(data, motions, rows, self._loads), list(self._floating)
        for row, velocity, spin in self._loads.attach(self._crowd._native, self._water._native):
            motions.velocities[floating[row]], motions.spins[floating[row]] = velocity, spin
        return linked

    def _pushes(self, motions: Motions, linked: list[int]) -> NDArray[Any]:
        """Steps the crowd, and returns the water's force and torque on each part."""
        floating, option, pushes = list(self._floating), self._model.opt, np.zeros_like(motions.applied)
        pushes[floating, :3], pushes[floating, 3:] = self._crowd.step(
            self._water,
            *(motion[floating] for motion in motions[:4]),
            time=self._time,
            dt=option.timestep,
            substeps=_RUNGE_KUTTA_SUBSTEPS if option.integrator == mujoco.mjtIntegrator.mjINT_RK4 else 1,
            applied=(motions.applied[floating, :3], motions.applied[floating, 3:]),
        )
        for number, force, torque in self._loads.shares(self._crowd._native):
            pushes[linked[number]] += force + torque
        return pushes


def _gravity(model: mujoco.MjModel) -> float:
    x, y, z = model.opt.gravity.tolist()
    if model.opt.disableflags & int(mujoco.mjtDisableBit.mjDSBL_GRAVITY):
        raise ValueError("the model's gravity is disabled, but water needs it")
    if x or y or not z < 0:
        raise ValueError(f"gravity is {[x, y, z]}, but water needs it to point along -z")
    return float(-z)
