"""Puts the water's inertia into the mass matrix of a model's joints.

A crowd takes each body as free, and expects it to accelerate at a*. Its force is right for that, and for any other
acceleration a it is less by Z·(a − a*), where Z holds the added mass and the implicit damping and stiffness. A thin link
can have fifty times its own mass in Z, so joints and their limits have to meet that in the same step.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from ._geoms import Part


class WetLink:
    """A jointed part in one step. Its six-vectors are linear and then angular, at G and in the world's axes."""

    def __init__(
        self,
        model: mujoco.MjModel,
        data: mujoco.MjData,
        part: Part,
        center: NDArray[Any],
        response: tuple[list[float], list[list[float]]],
    ) -> None:
        """`response` is a*, and the inverse of M + Z."""
        self.jacobian, rate = np.zeros((2, 6, model.nv))
        mujoco.mj_jac(model, data, self.jacobian[:3], self.jacobian[3:], center, part.body)
        mujoco.mj_jacDot(model, data, rate[:3], rate[3:], center, part.body)
        # The part of a* that the joints' accelerations would have to give.
        self.expected = response[0] - rate @ data.qvel
        self.inertia = np.linalg.inv(response[1])
        axes, own = data.xmat[part.body].reshape(3, 3), part.mass_properties
        added = 0.5 * (self.inertia + self.inertia.T)
        added[:3, :3] -= own.mass * np.eye(3)
        added[3:, 3:] -= axes @ np.array(own.inertia) @ axes.T
        sizes, directions = np.linalg.eigh(added)
        self.added = directions * sizes.clip(0) @ directions.T

    def transmitted(self, accelerations: NDArray[Any]) -> NDArray[Any]:
        """The force and the torque that its joints and contacts gave it, in a step with these accelerations."""
        push: NDArray[Any] = self.inertia @ (self.jacobian @ accelerations - self.expected)
        return push


class Joints:
    def __init__(self, model: mujoco.MjModel, parts: Sequence[Part]) -> None:
        self._model = model
        jointed = model.jnt_bodyid[model.jnt_type != mujoco.mjtJoint.mjJNT_FREE]
        # MuJoCo keeps only the diagonal for a body that it calls simple.
        has_room = (model.dof_simplenum[model.body_dofadr[jointed]] == 0) | (model.body_dofnum[jointed] == 1)
        roots = model.body_rootid[jointed[has_room]]
        self.parts = {number for number, part in enumerate(parts) if model.body_rootid[part.body] in roots}
        self._rows = np.repeat(np.arange(model.nv), model.M_rownnz)

    def add(self, data: mujoco.MjData, links: Iterable[WetLink]) -> None:
        """Adds Jᵀ·Z·J, at the entries that the sparse matrix has. Call it between `mj_step1` and `mj_step2`."""
        for link in links:
            columns = (link.added @ link.jacobian)[:, self._model.M_colind]
            data.M += (link.jacobian[:, self._rows] * columns).sum(axis=0)
        mujoco.mj_factorM(self._model, data)
