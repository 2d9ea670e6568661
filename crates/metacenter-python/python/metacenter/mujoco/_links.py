"""The joints and contacts between a model's parts."""

from collections import Counter
from typing import NamedTuple

import mujoco
import numpy as np

from .. import _native
from ._parts import Motions, Parts


class Link(NamedTuple):
    """Between two parts. The other is None for anything that cannot move. A joint has no points."""

    part: int
    other: int | None
    is_fixed: bool = False
    points: int = 0
    normal: tuple[float, ...] = ()


class Links:
    def __init__(self, model: mujoco.MjModel, parts: Parts) -> None:
        self._model, self._parts = model, parts
        jointed = np.unique(model.jnt_bodyid[model.jnt_type != mujoco.mjtJoint.mjJNT_FREE])
        self._joints = [
            Link(*ends) for body in jointed if (ends := self._ends(body, model.body_parentid[body]))
        ]
        self._equalities: dict[int, Link] = {}
        for index in np.flatnonzero(
            np.isin(model.eq_type, [mujoco.mjtEq.mjEQ_CONNECT, mujoco.mjtEq.mjEQ_WELD])
        ):
            pair = [model.eq_obj1id[index], model.eq_obj2id[index]]
            is_sites = model.eq_objtype[index] == mujoco.mjtObj.mjOBJ_SITE
            if ends := self._ends(*(model.site_bodyid[pair] if is_sites else pair)):
                self._equalities[int(index)] = Link(
                    *ends, bool(model.eq_type[index] == mujoco.mjtEq.mjEQ_WELD)
                )

    def _ends(self, first: int, second: int) -> tuple[int, int | None] | None:
        other, part = sorted(self._parts.of_body[[first, second]].tolist())
        return None if part == other else (part, None if other < 0 else other)

    def _now(self, data: mujoco.MjData) -> list[Link]:
        """With the contacts of the last step."""
        links = self._joints + [link for index, link in self._equalities.items() if data.eq_active[index]]
        if not data.ncon:
            return links
        contacts = data.contact
        # A flex has no geom.
        touches = (contacts.efc_address >= 0) & (contacts.geom >= 0).all(axis=1)
        pairs = [self._ends(*bodies) for bodies in self._model.geom_bodyid[contacts.geom[touches]]]
        normals = dict(zip(pairs, contacts.frame[touches, :3].tolist(), strict=True))
        return links + [
            Link(*ends, points=count, normal=tuple(normals[ends]))
            for ends, count in Counter(pairs).items()
            if ends
        ]

    def describe(
        self, data: mujoco.MjData, motions: Motions, rows: dict[int, int], loads: _native.Loads
    ) -> list[int]:
        """Returns the parts that touch or are jointed, by their numbers in `loads`.

        `rows` has the row in the crowd of each part that is to be told what it carries.
        """
        links = self._now(data) if rows else []
        linked = sorted({end for link in links for end in (link.part, link.other) if end is not None})
        loads.clear()
        numbers: dict[int | None, int] = {
            part: loads.add_body(self._parts.state(part, motions), rows.get(part)) for part in linked
        }
        for link in links:
            if link.points:
                loads.add_contact(numbers[link.part], numbers.get(link.other), link.points, link.normal)
            else:
                loads.add_joint(numbers[link.part], numbers.get(link.other), link.is_fixed)
        return linked
