import math
import pickle

import numpy as np
import pytest
from metacenter import (
    Ballast,
    Body,
    Crowd,
    Fittings,
    HeightField,
    Line,
    MetacenterWarning,
    Shape,
    Tank,
    Thruster,
    Water,
    Wave,
    simulate,
)
from pytest import approx

CRATE = Shape.cuboid([1, 0.4, 1])
FLOATING = Body(CRATE, density=650)
UPRIGHT = [0, 0, 0, 1]


def test_crates_float_sink_and_hover_in_a_tank():
    tank = Tank(floor=-5, rate=60)
    for place, (density, height) in enumerate([(650, 1), (1500, 1), (1000, -2)]):
        tank.add(Body(CRATE, density=density), position=(3 * place, height, 0))
    history = tank.run(30, every=60)
    assert history.position_y[-3:] == approx([-0.06, -4.8, -2], abs=0.005) and history.time[-1] == approx(30)
    assert ("entered", 0) in [(event.kind, event.body) for event in tank.events]
    assert tank.forces(0).buoyancy.force[1] == approx(260 * 9.81, rel=1e-3)
    tank.water = Water(level=1)
    tank.set_state(0, force=(0, -981, 0))
    tank.run(30)
    assert tank.state(0).position[1] == approx(1 - 0.16, abs=0.005)
    assert tank.advance(0.05) == 3 and tank.pose(0).rotation == approx(UPRIGHT, abs=1e-3)


def test_a_log_rolls_to_its_corner_in_2d():
    tank = Tank(dimension=2, rate=60)
    with pytest.warns(MetacenterWarning, match="unstable upright"):
        log = tank.add(Body(Shape.rectangle([1, 1]), density=500), rotation=0.1)
    tank.run(120, every=1000)
    assert tank.state(log).rotation == approx(math.pi / 4, abs=0.05)


def test_a_tug_pulls_on_its_line_until_the_tow_is_removed():
    tank = Tank(rate=60)
    tank.remove(tank.add(FLOATING, position=(9, 9, 9)))
    propeller = Thruster((0, -0.35, 0), (1, 0, 0), 40, 0.1, throttle=0.0)
    tug = tank.add(FLOATING, position=(0, -0.06, 0), fittings=Fittings(thrusters=[propeller]))
    anchor = Line((0, 0, 0), (-6, -0.06, 0), 3, 1e5)
    tow = tank.add(FLOATING, position=(-3, -0.06, 0), fittings=Fittings(lines=[anchor]))
    fittings = tank.fittings(tug)
    fittings.lines.append(Line((0, 0, 0), (0, 0, 0), 3, 1e5, to_body=tow))
    fittings.thrusters[0].throttle = 1
    tank.run(30)
    pulls = [
        fittings.thrusters[0].force[0],
        -fittings.lines[0].force[0],
        -tank.fittings(tow).lines[0].force[0],
    ]
    assert pulls == approx([40] * 3, rel=0.03)
    tank.remove(tow)
    tank.run(5)
    assert (
        fittings.lines == [] and tank.events[0].kind == "line_dropped" and tank.state(tug).position[0] > 0.5
    )


def step(crowd, positions, **more):
    still = np.zeros((len(positions), 3))
    return crowd.step(Water(), positions, [UPRIGHT] * len(positions), still, still, time=0, dt=0.01, **more)


def test_a_crowd_gives_archimedes_force_from_arrays_of_any_layout():
    crowd = Crowd()
    heights = np.linspace(-0.15, 0.15, 1000)
    for _ in heights:
        crowd.add(FLOATING, resistance="none")
    crowd.watch(0)
    forces, torques = step(crowd, np.array([0 * heights, heights, 0 * heights]).T)
    assert forces[:, 1] == approx(9810 * (0.2 - heights), rel=2e-3) and abs(torques).max() < 0.01
    assert crowd.submerged_fractions == approx((0.2 - heights) / 0.4, abs=2e-3)
    assert crowd.terms(0).total.force == approx(forces[0]) and crowd.terms(1) is None


def test_a_crowd_in_2d_has_one_number_for_each_turn():
    crowd = Crowd(2)
    crowd.add(Body(Shape.rectangle([2, 1]), density=500), resistance="none")
    forces, torques = crowd.step(Water(), [[0, 0]], [0.01], [[0, 0]], [0], time=0, dt=1e-3)
    assert (forces[0, 1], torques[0]) == approx((9810, -9810 * (4 / 6 - 0.25) * 0.01), rel=2e-3)


def test_a_fault_fails_one_body_and_ballast_weighs():
    crowd = Crowd()
    crowd.add(FLOATING)
    crowd.add(FLOATING, resistance="none", fittings=Fittings(ballast=[Ballast((0, 0, 0), 0.04, 1)]))
    with pytest.warns(MetacenterWarning, match="body 0 gets no force.*position"):
        forces, _ = step(crowd, [[math.nan, 0, 0], [0, -0.1, 0]])
    assert list(crowd.failures) == [0] and forces[:, 1] == approx([0, 260 * 9.81], rel=1e-3)


def test_water_has_its_waves_and_its_river_after_a_pickle():
    waves = pickle.loads(pickle.dumps(Water(level=2, waves=[Wave(0.5, 10)])))
    assert waves.sample([[0, 0, 0], [5, 0, 0]]).height == approx([2.5, 1.5])
    river = Water(height_field=HeightField([[1, 0], [1, 0]], 10, velocities=[[(2, 0)] * 2] * 2))
    sample = pickle.loads(pickle.dumps(river)).sample((5, 0, 5))
    assert (sample.height[0], sample.velocity_x[0]) == approx((0.5, 2))


def test_a_scene_runs_as_in_the_command(command, capfd):
    with pytest.warns(MetacenterWarning, match="unstable upright"):
        bodies = simulate("examples/scenes/square.toml")
    assert not capfd.readouterr().err and bodies == command("simulate examples/scenes/square.toml")["bodies"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Water(waves=[Wave(1, -1)]), "wavelength"),
        (lambda: Tank(dimension=2).add(FLOATING), "needs a 2D shape"),
        (lambda: Wave(1, 10, direction=90), "radians"),
        (lambda: Tank().state(-1), "no such body"),
        (lambda: Tank().run(math.inf), "seconds"),
        (lambda: Crowd().add(FLOATING, resistance={"drag": 2}), "unknown term 'drag'"),
        (
            lambda: Crowd().add(
                FLOATING, fittings=Fittings(thrusters=[Thruster((0, 0, 0), (1, 0, 0), 1, 0)])
            ),
            "diameter",
        ),
        (lambda: step(Crowd(), [[0, 0, 0]]), r"positions must have the shape \(0, 3\)"),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Water(waves=Wave(1, 10)), "^waves has the wrong type"),
        (lambda: Body(CRATE, mass="4000"), "^mass has the wrong type"),
        (lambda: FLOATING.rest_in(Water()), "a fluid or a density is a name or a number"),
        (lambda: Tank(FLOATING), "water must be a Water"),
        (lambda: Tank().add(CRATE), "body must be a Body"),
        (lambda: Tank().add(FLOATING, position="up"), "^position has the wrong type"),
    ],
)
def test_a_wrong_type_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()
