"""NavalToolbox as a peer. `src/peer.rs` describes the protocol.

Usage: naval_toolbox.py HULL.stl [REQUESTS]
"""

import fileinput
import sys
from time import perf_counter

from navaltoolbox import (
    Hull,
    HydrostaticsCalculator,
    StabilityCalculator,
    Tank,
    TankOptions,
    Vessel,
)

SEA_WATER = 1025.0
FIGURES = ["volume", "lcb", "vcb", "waterplane_area", "bmt", "lwl", "bwl", "cb"]


def draft(vessel: Vessel, drafts: list[float]) -> list[float]:
    calculator = HydrostaticsCalculator(vessel, SEA_WATER)
    start = perf_counter()
    # We find no curve of sectional areas, so it is asked for the shortest.
    rows = [calculator.from_draft(one, num_stations=2) for one in drafts]
    seconds = perf_counter() - start
    return [seconds] + [getattr(row, name) for row in rows for name in FIGURES]


def curve(vessel: Vessel, numbers: list[float]) -> list[float]:
    calculator = StabilityCalculator(vessel, SEA_WATER)
    mass, x, y, z, *heels = numbers
    start = perf_counter()
    arms = calculator.gz_curve(mass, (x, y, z), heels).values()
    return [perf_counter() - start, *arms]


def kn(vessel: Vessel, numbers: list[float]) -> list[float]:
    calculator = StabilityCalculator(vessel, SEA_WATER)
    start = perf_counter()
    curves = calculator.kn_curve(numbers[1:11], numbers[11:], lcg=numbers[0])
    return [perf_counter() - start] + [arm for one in curves for arm in one.values()]


def tanks(vessel: Vessel, numbers: list[float]) -> list[float]:
    """Adds half-full tanks, each the part of a box that is inside the hull."""
    hull = Hull(sys.argv[1])
    for first in range(1, len(numbers), 6):
        x0, x1, y0, y1, z0, z1 = numbers[first : first + 6]
        tank = Tank.from_box_hull_intersection(hull, x0, x1, y0, y1, z0, z1, numbers[0], str(first))
        tank.fill_percent = 50.0
        vessel.add_tank(tank)
    return [0.0]


def slack(vessel: Vessel, numbers: list[float]) -> list[float]:
    calculator = StabilityCalculator(vessel, SEA_WATER)
    mass, x, y, z, *heels = numbers
    start = perf_counter()
    arms = calculator.gz_curve(mass, (x, y, z), heels, TankOptions.all()).values()
    return [perf_counter() - start, *arms]


def main() -> None:
    vessel = Vessel(Hull(sys.argv[1]))
    answers = {"draft": draft, "curve": curve, "kn": kn, "tanks": tanks, "slack": slack}
    with fileinput.input(sys.argv[2:]) as lines:
        for request, *numbers in map(str.split, lines):
            print(*answers[request](vessel, [float(x) for x in numbers]), flush=True)


main()
