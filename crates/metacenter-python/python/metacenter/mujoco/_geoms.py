"""The rigid parts of a model. Bodies with no joint between them are one part, in the axes of the first."""

import math
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from .._records import MassProperties, frozen
from .._shape import Shape

# MuJoCo's capsules and cylinders lie along z, and ours along y.
_Y_TO_Z = (math.sqrt(0.5), 0.0, 0.0, math.sqrt(0.5))


@dataclass(frozen=True)
class Part:
    body: int
    members: NDArray[np.intp]
    mass_properties: MassProperties


def parts_of(model: mujoco.MjModel, posed: mujoco.MjData) -> list[Part]:
    """Those that can move. `posed` has had its kinematics done."""
    return [_part(model, posed, int(body)) for body in np.flatnonzero(model.body_dofnum)]


def _local(posed: mujoco.MjData, body: int, place: NDArray[Any], axes: NDArray[Any]) -> tuple[Any, Any]:
    """Places and axes of the world, as the body has them."""
    own = posed.xmat[body].reshape(3, 3)
    return (place - posed.xpos[body]) @ own, own.T @ axes.reshape(*place.shape, 3)


def _part(model: mujoco.MjModel, posed: mujoco.MjData, body: int) -> Part:
    members = np.flatnonzero(model.body_weldid == body)
    masses = model.body_mass[members]
    places, axes = _local(posed, body, posed.xipos[members], posed.ximat[members])
    center = masses @ places / masses.sum() if masses.any() else places[0]
    spread = np.einsum("n,ni,nj->ij", masses, places - center, places - center)
    own = np.einsum("nik,nk,njk->ij", axes, model.body_inertia[members], axes)
    inertia = own + np.trace(spread) * np.eye(3) - spread
    return Part(
        body, members, MassProperties(float(masses.sum()), tuple(center.tolist()), frozen(inertia.tolist()))
    )


def shape_of(model: mujoco.MjModel, posed: mujoco.MjData, part: Part) -> Shape | None:
    """That of its geoms that collide, or of all its geoms if none does."""
    geoms = np.flatnonzero(np.isin(model.geom_bodyid, part.members))
    solid = geoms[(model.geom_contype[geoms] | model.geom_conaffinity[geoms]) != 0]
    pieces = [_piece(model, posed, part.body, int(geom)) for geom in (solid if solid.size else geoms)]
    return Shape.compound(pieces).with_axes("z") if pieces else None


def _piece(model: mujoco.MjModel, posed: mujoco.MjData, body: int, geom: int) -> Shape:
    place, axes = _local(posed, body, posed.geom_xpos[geom], posed.geom_xmat[geom])
    kinds, size = mujoco.mjtGeom, model.geom_size[geom]
    match kinds(model.geom_type[geom]):
        case kinds.mjGEOM_BOX:
            shape = Shape.cuboid(2 * size)
        case kinds.mjGEOM_SPHERE:
            shape = Shape.sphere(size[0])
        case kinds.mjGEOM_ELLIPSOID:
            shape = Shape.sphere(1.0).scaled(size)
        case kinds.mjGEOM_CAPSULE:
            shape = Shape.capsule(size[0], 2 * size[1]).rotated(_Y_TO_Z)
        case kinds.mjGEOM_CYLINDER:
            shape = Shape.cylinder(size[0], 2 * size[1]).rotated(_Y_TO_Z)
        case kinds.mjGEOM_MESH | kinds.mjGEOM_SDF if (mesh := model.geom_dataid[geom]) >= 0:
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
            # It is placed first, because repair has to know which way is up.
            return Shape.mesh(vertices @ axes.T + place, faces, up="z")
        case kind:
            raise ValueError(
                f"its geom {geom} is of the type {kind.name}, which has no volume; give it a shape"
            )
    turn = np.zeros(4)
    mujoco.mju_mat2Quat(turn, axes.ravel())
    return shape.rotated(np.roll(turn, -1)).translated(place)
