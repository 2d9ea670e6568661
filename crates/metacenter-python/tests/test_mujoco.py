import math

import mujoco
import numpy as np
import pytest
from metacenter import MetacenterWarning, Shape, Thruster, Water
from metacenter.mujoco import Buoyancy
from pytest import approx

FLOOR = '<geom type="plane" size="50 50 1" pos="0 0 -5"/>'


def crate(density, place="0 0 0.5", name="crate", inside=""):
    geom = f'<geom type="box" size=".5 .5 .2" density="{density}"/>'
    return f'<body name="{name}" pos="{place}"><freejoint/>{geom}{inside}</body>'


def world(inside, option='timestep="0.01"', more="", **given):
    model = mujoco.MjModel.from_xml_string(
        f"<mujoco><option {option}/><worldbody>{inside}</worldbody>{more}</mujoco>"
    )
    return mujoco.MjData(model), Buoyancy(model, **given)


def run(data, buoyancy, seconds):
    end, fastest = data.time + seconds, 0.0
    while data.time < end:
        buoyancy.step(data)
        fastest = max(fastest, abs(data.qvel).max())
    return fastest


@pytest.mark.parametrize("integrator", ["Euler", "implicitfast", "RK4"])
def test_three_crates_float_sink_and_hover(integrator):
    crates = crate(650, name="a") + crate(1500, "3 0 0.5", "b") + crate(1000, "6 0 -2", "c")
    data, buoyancy = world(FLOOR + crates, f'timestep="0.01" integrator="{integrator}"')
    run(data, buoyancy, 20)
    assert buoyancy.submerged_fraction("a") == approx(0.65, abs=0.002)
    assert data.xpos[1:, 2] == approx([-0.06, -4.8, -2], abs=0.005) and not data.xfrc_applied.any()


@pytest.mark.parametrize("step", [0.002, 1 / 60])
def test_a_light_ball_stays_calm(step):
    ball = '<body pos="0 0 0.1"><freejoint/><geom size="0.02" mass="0.0027"/></body>'
    data, buoyancy = world(ball, f'timestep="{step}"')
    assert run(data, buoyancy, 8) < math.sqrt(2 * 9.81 * 0.1) and run(data, buoyancy, 1) < 1e-3
    assert buoyancy.submerged_fraction(1) == approx(2.7 / (4 / 3 * math.pi * 8), abs=1e-3)


def test_a_hinged_pole_leans_as_far_as_its_buoyancy_holds_it():
    # A thin pole of relative density s, hinged over the water, has √(1 − s) of its length dry.
    pole = '<joint axis="0 1 0"/><geom type="cylinder" fromto="0 0 0 0 0 -2" size="0.02" density="750"/>'
    data, buoyancy = world(f'<body name="pole" pos="0 0 0.5" euler="0 20 0">{pole}</body>')
    run(data, buoyancy, 30)
    assert data.body("pole").xmat[8] == approx(0.5 / 1, abs=0.003)


def test_jointed_bodies_share_their_load():
    weight = (
        '<body pos="0 0 -0.2"><joint type="ball"/><geom size="0.2" pos="0.05 0 -1" density="7850"/></body>'
    )
    data, buoyancy = world(crate(20, inside=weight))
    run(data, buoyancy, 30)
    assert buoyancy.submerged_fraction("crate") == approx(
        (8 + 6850 * 4 / 3 * math.pi * 0.008) / 400, abs=0.005
    )
    assert run(data, buoyancy, 1) < 0.1


def test_a_light_raft_carries_cargo_that_does_not_float():
    cargo = '<body pos="0 0 0.35"><freejoint/><geom type="box" size=".3 .3 .05" mass="150"/></body>'
    data, buoyancy = world(crate(25, "0 0 0.1") + cargo, bodies=["crate"])
    run(data, buoyancy, 20)
    assert buoyancy.submerged_fraction("crate") == approx(0.4, abs=0.003) and run(data, buoyancy, 1) < 0.01


@pytest.mark.parametrize(
    "geom",
    [
        'type="capsule" fromto="0 0 0 .6 .2 0" size=".1"',
        'type="cylinder" size=".4 .1" pos=".3 .1 .2" euler="10 20 30"',
        'type="ellipsoid" size=".5 .3 .1" euler="0 10 40"',
        'type="mesh" mesh="wedge" pos="1 0 0" euler="5 0 50"',
    ],
)
def test_each_geom_displaces_its_own_volume_where_it_is(geom):
    # At the water's density, any other volume or centre would move it.
    asset = '<asset><mesh name="wedge" vertex="0 0 0 1 0 0 0 .5 0 0 0 .3"/></asset>'
    seen = '<geom size="1" contype="0" conaffinity="0" mass="0"/>'
    fixed = f'<body pos="0 2 0" euler="30 0 0"><geom {geom}/></body>'
    data, buoyancy = world(f'<body pos="0 0 -9"><freejoint/><geom {geom}/>{seen}{fixed}</body>', more=asset)
    assert run(data, buoyancy, 0.5) < 0.005


def test_the_users_forces_water_hull_and_fittings_count_and_a_reset_replays():
    data, buoyancy = world(
        crate(650),
        'timestep="0.01" gravity="0 0 -5"',
        water=Water(level=1),
        shapes={"crate": Shape.cuboid([2, 1, 0.4])},
    )
    ends = []
    for _ in range(2):
        mujoco.mj_resetData(data.model, data)
        data.xfrc_applied[1, 2] = -700
        run(data, buoyancy, 20)
        ends.append(data.qpos.tolist())
    assert ends[0] == ends[1] and data.qpos[2] == approx(1, abs=0.002) and data.xfrc_applied[1, 2] == -700
    buoyancy.fittings("crate").thrusters.append(Thruster((0, 0, -0.35), (1, 0, 0), 50, 0.1))
    buoyancy.forces("crate")
    run(data, buoyancy, 3)
    assert data.qvel[0] > 0.1 and buoyancy.forces("crate").buoyancy.force[2] == approx(2000, rel=0.02)


def test_what_cannot_float_is_named():
    with pytest.raises(ValueError, match="no body 'boat'"):
        world(crate(650), bodies=["boat"])
    with pytest.raises(ValueError, match="along -z"):
        world(crate(650), 'gravity="0 -9.81 0"')
    with pytest.raises(ValueError, match="fixed to the body 'crate'"):
        world(crate(650, inside='<body name="mast" pos="0 0 1"/>'), shapes={"mast": Shape.sphere(1)})
    with pytest.raises(ValueError, match="the model's is 9.81"):
        world(crate(650), water=Water(gravity=1.6))
    with pytest.warns(MetacenterWarning, match="RK4"):
        run(*world(robot(500), 'integrator="RK4"'), 0.01)
    with pytest.warns(MetacenterWarning, match="own fluid"):
        world(crate(650), 'density="1000"')
    with pytest.warns(MetacenterWarning, match="no body floats"):
        data, buoyancy = world(FLOOR)
    buoyancy.step(data)
    assert np.isclose(data.time, 0.01)


def robot(density):
    """A torso with four limbs, whose feet are thin plates. Its joints have limits, and no damping."""
    foot = '<body pos="0 0 -.33"><joint axis="0 1 0" range="-30 30"/><geom type="box" size=".1 .05 .004"/></body>'
    bone = '<geom type="capsule" fromto="0 0 0 0 0 -.3" size=".035"/>'
    shin = f'<body pos="0 0 -.3"><joint axis="0 1 0" range="-120 0"/>{bone}{foot}</body>'
    hip = '<joint axis="1 0 0" range="-90 90"/><joint axis="0 1 0" range="-90 90"/>'
    places = "0 .2 .25", "0 -.2 .25", "0 .09 -.38", "0 -.09 -.38"
    limbs = "".join(f'<body pos="{place}">{hip}{bone}{shin}</body>' for place in places)
    torso = (
        f'<body pos="0 0 2" euler="10 40 0"><freejoint/><geom type="capsule" size=".12 .25"/>{limbs}</body>'
    )
    return torso.replace("<geom ", f'<geom density="{density}" ')


@pytest.mark.parametrize("density", [50, 1000])
@pytest.mark.parametrize("option", ["", 'timestep="0.005" integrator="implicitfast"'])
def test_a_robot_that_is_dropped_in_gains_no_energy(density, option):
    data, buoyancy = world(robot(density), option)
    data.model.opt.enableflags = int(mujoco.mjtEnableBit.mjENBL_ENERGY)
    fall = data.model.body_mass.sum() * 9.81 * 2
    while data.time < 2:
        buoyancy.step(data)
        assert data.energy[1] < fall and not data.warning.number.any()
    assert abs(data.qvel).max() < 20


def test_a_motor_meets_the_added_mass_in_its_first_step():
    # A ball on a slide, with a tenth of the water's density, has five times its own mass around it.
    ball = '<body pos="0 0 -3"><joint name="slide" type="slide" axis="1 0 0"/><geom size=".2" density="100"/></body>'
    data, buoyancy = world(ball, "", '<actuator><motor joint="slide"/></actuator>')
    data.ctrl = 10
    for steps in 1, 2, 3, 4:
        buoyancy.step(data)
        assert data.qvel[0] == approx(10 / (600 * 4 / 3 * math.pi * 0.008) * 0.002 * steps, rel=0.02)


def test_a_jointed_model_replays_after_a_reset():
    data, buoyancy = world(robot(500), "", water=Water(level=2))
    ends = []
    for _ in range(2):
        mujoco.mj_resetData(data.model, data)
        run(data, buoyancy, 0.1)
        ends.append(data.qpos.tolist())
    assert ends[0] == ends[1]
