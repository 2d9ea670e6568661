"""Capytaine as a peer. `src/peer.rs` describes the protocol.

Usage: capytaine_peer.py MESH.npz [REQUESTS]

`loft` makes the ready mesh that `solve` reads: the port half of a ship, in quadrilaterals between sections.
"""

import fileinput
import sys
from time import perf_counter

import capytaine
import numpy as np
from numpy.typing import NDArray

SEA_WATER = 1025.0
Floats = NDArray[np.float64]


def crossings(triangles: Floats, axis: int, at: float) -> Floats:
    """The points at which edges cross a plane that is square to an axis."""
    starts, ends = triangles.reshape(-1, 3), np.roll(triangles, -1, axis=1).reshape(-1, 3)
    crossing = (starts[:, axis] < at) & (ends[:, axis] >= at)
    starts, ends = starts[crossing], ends[crossing]
    shares = (at - starts[:, axis]) / (ends[:, axis] - starts[:, axis])
    return np.asarray(starts + (ends - starts) * shares[:, np.newaxis])


def section(triangles: Floats, x: float, count: int) -> Floats:
    """Points at equal steps of girth, from the keel to the waterline at z = 0."""
    points = crossings(triangles, 0, x)
    points = points[points[:, 1] > -1e-6]
    y, z = points[np.argsort(points[:, 2] + 0.02 * points[:, 1]), 1:].T
    y, z = np.append(y[z < 0], np.interp(0.0, z, y)), np.append(z[z < 0], 0.0)
    y[0] = 0.0
    girth = np.append(0.0, np.cumsum(np.hypot(np.diff(y), np.diff(z))))
    steps = np.linspace(0.0, girth[-1], count + 1)
    y, z = np.interp(steps, girth, y), np.interp(steps, girth, z)
    # Between the sonar dome and the raked stem there is no hull at this x, so those points go aft to the stem.
    stem = [
        crossings(triangles, 2, height)[:, 0].max(initial=x if height == z[0] else -np.inf) for height in z
    ]
    return np.column_stack([np.minimum(x, stem), y, z])


def loft(numbers: list[float]) -> list[float]:
    along, around, triangles = int(numbers[0]), int(numbers[1]), np.reshape(numbers[2:], (-1, 3, 3))
    wet = triangles[triangles[:, :, 2] < 0][:, 0]
    evenly = np.linspace(0.001, 0.999, along + 1)
    # Closer toward the ends, where the sections change fastest.
    places = wet.min() + np.ptp(wet) * (evenly - 0.08 * np.sin(2 * np.pi * evenly))
    vertices = np.concatenate([section(triangles, x, around) for x in places])
    corners = [
        (i * (around + 1) + j, (i + 1) * (around + 1) + j) for i in range(along) for j in range(around)
    ]
    np.savez(sys.argv[1], vertices=vertices, faces=[[aft, aft + 1, fore + 1, fore] for aft, fore in corners])
    return [0.0]


def solve(numbers: list[float]) -> list[float]:
    """For each period: the diagonals of A and B, and the sizes of the forces of the first heading."""
    is_symmetric, x, z, count, *rest = numbers
    headings, periods = rest[: int(count)], rest[int(count) :]
    saved = np.load(sys.argv[1])
    mesh = capytaine.ReflectionSymmetricMesh(capytaine.Mesh(saved["vertices"], saved["faces"]), plane="xOz")
    modes = capytaine.rigid_body_dofs(rotation_center=(x, 0.0, z))
    start = perf_counter()
    body = capytaine.FloatingBody(mesh if is_symmetric else mesh.merged(), modes)
    # The direct method is the more accurate of its two, and ours.
    solver, results = capytaine.BEMSolver(method="direct"), []
    for period in periods:
        same = {"body": body, "period": period, "rho": SEA_WATER}
        problems = [capytaine.RadiationProblem(radiating_dof=mode, **same) for mode in body.dofs]
        problems += [capytaine.DiffractionProblem(wave_direction=heading, **same) for heading in headings]
        solved = [solver.solve(problem, keep_details=False, _check_wavelength=False) for problem in problems]
        incident = capytaine.bem.airy_waves.froude_krylov_force(problems[6])
        results += [one.added_masses[mode] for one, mode in zip(solved, body.dofs, strict=False)]
        results += [one.radiation_dampings[mode] for one, mode in zip(solved, body.dofs, strict=False)]
        results += [abs(solved[6].forces[mode] + incident[mode]) for mode in body.dofs]
    return [perf_counter() - start, *results]


def main() -> None:
    capytaine.set_logging("ERROR")
    with fileinput.input(sys.argv[2:]) as lines:
        for request, *numbers in map(str.split, lines):
            print(*{"loft": loft, "solve": solve}[request]([float(x) for x in numbers]), flush=True)


main()
