"""All the parts of a model: their names, and their motion as arrays with a row for each."""

from typing import Any, NamedTuple

import mujoco
import numpy as np
from numpy.typing import NDArray

from .._moving import Changes
from ._geoms import parts_of


class Motions(NamedTuple):
    """As a crowd reads them, and then each G, and the user's own force and torque there."""

    positions: NDArray[Any]
    rotations: NDArray[Any]
    velocities: NDArray[Any]
    spins: NDArray[Any]
    centers: NDArray[Any]
    applied: NDArray[Any]


class Parts:
    def __init__(self, model: mujoco.MjModel, posed: mujoco.MjData) -> None:
        self._model, self.all = model, parts_of(model, posed)
        # It is -1 for a body that cannot move.
        self.of_body = np.full(model.nbody, -1)
        for number, part in enumerate(self.all):
            self.of_body[part.members] = number
        self._firsts = np.array([part.body for part in self.all], int)
        self._centers = np.reshape([part.mass_properties.center_of_gravity for part in self.all], (-1, 3, 1))

    def find(self, body: str | int, *, in_own_axes: bool = False) -> int:
        """Only the first body of a part has the part's axes."""
        index = (
            body
            if not isinstance(body, str)
            else mujoco.mj_name2id(self._model, mujoco.mjtObj.mjOBJ_BODY, body)
        )
        if not 0 <= index < self._model.nbody:
            raise ValueError(f"the model has no body {body!r}")
        if (part := int(self.of_body[index])) < 0:
            raise ValueError(f"the body {body!r} has no joint, so it cannot float")
        if in_own_axes and index != self._firsts[part]:
            raise ValueError(
                f"the body {body!r} is fixed to {self.name(part)}; name that one, and use its axes"
            )
        return part

    def name(self, part: int) -> str:
        body = self.all[part].body
        return f"the body {self._model.body(body).name or body!r}"

    def motions(self, data: mujoco.MjData) -> Motions:
        firsts = self._firsts
        positions, spins = data.xpos[firsts], data.cvel[firsts, :3]
        centers = positions + (data.xmat[firsts].reshape(-1, 3, 3) @ self._centers)[..., 0]
        arms = centers - data.subtree_com[self._model.body_rootid[firsts]]
        velocities, applied = data.cvel[firsts, 3:] + _cross(spins, arms), np.zeros((len(firsts), 6))
        for body in np.flatnonzero(data.xfrc_applied.any(axis=1) & (self.of_body >= 0)):
            part, (force, torque) = self.of_body[body], data.xfrc_applied[body].reshape(2, 3)
            applied[part] += [*force, *(torque + np.cross(data.xipos[body] - centers[part], force))]
        return Motions(positions, data.xquat[firsts][:, [1, 2, 3, 0]], velocities, spins, centers, applied)

    def state(self, part: int, motions: Motions) -> Changes:
        position, rotation, velocity, spin = (motion[part].tolist() for motion in motions[:4])
        state = Changes(position=position, rotation=rotation, velocity=velocity, angular_velocity=spin)
        state.mass_properties = self.all[part].mass_properties
        return state

    def push(self, data: mujoco.MjData, motions: Motions, pushes: NDArray[Any]) -> None:
        """Adds a force and a torque at each G. MuJoCo takes them at the first body's own centre of mass."""
        data.xfrc_applied[self._firsts] += pushes
        data.xfrc_applied[self._firsts, 3:] += _cross(
            motions.centers - data.xipos[self._firsts], pushes[:, :3]
        )


def _cross(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """Row by row. `numpy.cross` takes longer to start than a small model takes to step."""
    product: NDArray[Any] = a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - a[:, [2, 0, 1]] * b[:, [1, 2, 0]]
    return product
