"""NavalToolbox as a peer. `src/peer.rs` describes the protocol.

Usage: naval_toolbox.py HULL.stl [REQUESTS]
"""

import fileinput
import sys
from time import perf_counter

from navaltoolbox import Hull, HydrostaticsCalculator, StabilityCalculator, Vessel

SEA_WATER = 1025.0
FIGURES = "volume lcb vcb waterplane_area bmt lwl bwl cb".split()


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


def main() -> None:
    vessel = Vessel(Hull(sys.argv[1]))
    for line in fileinput.input(sys.argv[2:]):
        request, *numbers = line.split()
        print(*{"draft": draft, "curve": curve}[request](vessel, [float(x) for x in numbers]), flush=True)


main()
