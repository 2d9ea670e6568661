"""Our own Python package, through its public API. `src/peer.rs` describes the protocol.

Usage: our_python.py HULL.stl
"""

import functools
import sys
from time import perf_counter

import numpy as np
from metacenter import Body, Crowd, Shape, Water

CRATE = Body(Shape.cuboid([1, 0.4, 1]), density=650)
STILL = Water()


@functools.cache
def ship(mass: float, center: tuple[float, float, float]) -> Body:
    return Body(Shape.read(sys.argv[1]), mass=mass, center_of_gravity=center, fluid="sea")


@functools.cache
def crates(count: int) -> Crowd:
    crowd = Crowd()
    for _ in range(count):
        crowd.add(CRATE)
    return crowd


def curve(numbers: list[float]) -> list[float]:
    mass, x, y, z, *degrees = numbers
    body = ship(mass, (x, y, z))
    start = perf_counter()
    arms = body.righting_curve_in(heels=np.radians(degrees)).points.gz
    return [perf_counter() - start, *arms.tolist()]


def step(numbers: list[float]) -> list[float]:
    time, dt, _, substeps = numbers[:4]
    rows = np.array(numbers[4:], np.float32).reshape(-1, 13)
    motions = [np.ascontiguousarray(columns) for columns in np.hsplit(rows, [3, 7, 10])]
    if time == 0:
        crates.cache_clear()
    crowd = crates(len(rows))
    start = perf_counter()
    forces, torques = crowd.step(STILL, *motions, time=time, dt=dt, substeps=int(substeps))
    return [perf_counter() - start, *forces.ravel().tolist(), *torques.ravel().tolist()]


for request, *numbers in map(str.split, sys.stdin):
    print(*{"curve": curve, "step": step}[request]([float(x) for x in numbers]), flush=True)
