"""NavalToolbox as a peer. `src/peer.rs` describes the protocol.

Usage: naval_toolbox.py HULL.stl [REQUESTS]
"""

import fileinput
import sys
from time import perf_counter

from navaltoolbox import Hull, HydrostaticsCalculator, StabilityCalculator, Vessel

SEA_WATER = 1025.0


def draft(vessel: Vessel, drafts: list[float]) -> list[float]:
    calculator = HydrostaticsCalculator(vessel, SEA_WATER)
    start = perf_counter()
    rows = [calculator.from_draft(one) for one in drafts]
    seconds = perf_counter() - start
    return [seconds] + [x for row in rows for x in (row.volume, row.lcb, row.vcb, row.waterplane_area, row.bmt)]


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
