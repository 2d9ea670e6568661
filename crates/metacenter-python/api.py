"""Prints the package's public surface, a line for each promise, for `api/python.txt`."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator

import metacenter
import metacenter.mujoco
from metacenter import Body, SeaState, Shape, Solver, Table, Tank, Vessel, Water


def parameters(name: str, function: Callable[..., object]) -> Iterator[str]:
    """A line for each, so that a new one changes no old line."""
    given = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    for place, it in enumerate(given):
        default = "" if it.default is it.empty else f"={it.default!r}"
        yield f"{name}({'*' if it.kind == it.KEYWORD_ONLY else place} {it.name}{default})"


def members(name: str, kind: type) -> Iterator[str]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("metacenter")]
    for member in {member for base in ours for member in [*vars(base), *inspect.get_annotations(base)]}:
        found = getattr(kind, member, None)
        if not member.startswith("_"):
            yield f"{name}.{member}"
            yield from parameters(f"{name}.{member}", found) if inspect.isfunction(found) else ()
    # Only the library makes a result, so its fields may come in any order.
    is_result = dataclasses.is_dataclass(kind) and kind.__module__.endswith("_records")
    if inspect.isfunction(vars(kind).get("__init__")) and (
        not is_result or kind is metacenter.MassProperties
    ):
        yield from parameters(name, kind)


def tables() -> dict[str, Table]:
    barge, vessel, tank = (
        Body(Shape.cuboid([4, 1, 2]), density=400),
        Vessel.read("examples/vessels/ferry.toml"),
        Tank(),
    )
    solver, loading = Solver(barge, panels=100), vessel.load()
    tank.add(barge)
    return {
        "Shape.hydrostatics": barge.shape.hydrostatics(0),
        "Body.check": barge.check(),
        "RightingCurve.points": barge.righting_curve_in().points,
        "ResistanceCurve.rows": barge.resistance_curve(1).rows,
        "Coefficients.motions": solver.coefficients(9).motions,
        "Solver.in_sea": solver.in_sea(SeaState(1, 9)),
        "Vessel.compartments": vessel.compartments,
        "Vessel.soundings": vessel.soundings("Store"),
        "Vessel.cross_curves": vessel.cross_curves(3e5, 0),
        "Vessel.limits": vessel.limits(3e5, "imo"),
        "Loading.liquids": loading.liquids,
        "Heeled.arms": loading.heeled().arms,
        "Strength.stations": loading.strength().stations,
        "Water.sample": Water().sample((0, 0, 0)),
        "Tank.run": tank.run(0.01),
    }


def lines() -> Iterator[str]:
    for module in metacenter, metacenter.mujoco:
        for own in module.__all__:
            name, item = f"{module.__name__}.{own}", getattr(module, own)
            yield name
            yield from members(name, item) if isinstance(item, type) else parameters(name, item)
    for name, table in tables().items():
        yield from (f"metacenter.{name}[{column}]" for column in table)


print("\n".join(lines()))
