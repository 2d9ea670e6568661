import dataclasses
import math
import pathlib
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import trimesh
from metacenter import (
    Body,
    Condition,
    Liquid,
    MetacenterWarning,
    SeaState,
    Shape,
    Solver,
    Vessel,
    WaveModel,
    Weight,
)
from pytest import approx

BARGE = Body(Shape.cuboid([100, 10, 20]), floats_at=0, center_of_gravity=(0, 1, 0), fluid="sea")
BM = 400 / 60
GM = 2.5 + BM - 6
FERRY = "examples/vessels/ferry.toml"


def test_a_square_log_floats_on_its_corner():
    log = Body(Shape.rectangle([1, 1]), density="pine")
    rests = log.all_rests_in()
    assert (log.rest_in().heel, log.upright_gm_in()) == approx((math.pi / 4, -1 / 12))
    assert pd.DataFrame(rests).draft.tolist() == approx([math.sqrt(0.5)] * 4)
    assert [log.tipping_angle_in(rest=rest) for rest in rests] == approx([math.pi / 4] * 4, abs=1e-4)
    assert (log.spare_load_in(), log.outcome_in(400)) == (approx(500), "sinks")


def test_a_barge_has_the_wall_sided_curve():
    heels = np.radians([0, 10, 20])
    curve = BARGE.righting_curve_in(heels=heels)
    assert pd.DataFrame(curve.points).gz.to_numpy() == approx(
        np.sin(heels) * (GM + BM / 2 * np.tan(heels) ** 2)
    )
    again = pickle.loads(pickle.dumps(curve))
    assert (again.gm, again.maximum, again.points.rows()) == (approx(GM), curve.maximum, curve.points.rows())


def test_a_liquid_takes_its_free_surface_from_gm():
    space = Shape.cuboid([10, 2, 6])
    slack = pickle.loads(pickle.dumps(dataclasses.replace(BARGE, liquids=[Liquid(space, 0.5)])))
    frozen = dataclasses.replace(BARGE, point_masses=[(60e3, (0, -0.5, 0))])
    lost = 1000 * 10 * 6**3 / 12 / slack.mass_properties().mass
    assert frozen.rest_in().gm - slack.rest_in().gm == approx(lost)


def test_criteria_resistance_and_a_report_are_the_commands(command):
    load = "box:100,10,20 --mass 10250t --cog 0,1,0 --fluid sea"
    criteria = command(f"gz {load} --criteria imo")["criteria"]
    checks = BARGE.check()
    assert checks.id.tolist() == [it["id"] for it in criteria] and checks.passes.all()
    assert checks.actual[0] == approx(criteria[0]["actual"])
    towed = command(f"resistance {load} --speeds 2")["rows"][0]
    assert BARGE.resistance_curve(2).rows.resistance[0] == approx(towed["resistance"])
    Body(Shape.rectangle([2, 1]), density=400).report("log.html")
    assert "floats upright" in pathlib.Path("log.html").read_text(encoding="utf-8")


def test_a_patched_hole_under_water_is_warned_of():
    ball = trimesh.creation.icosphere(2)
    ball.update_faces(np.arange(len(ball.faces)) != ball.triangles_center[:, 2].argmin())
    with pytest.warns(MetacenterWarning, match="patched lies below the waterline"):
        Body(
            pickle.loads(pickle.dumps(Shape.from_trimesh(ball))), density=500, center_of_gravity=(0, 0, -0.3)
        )


def test_summaries_and_plots_are_well_formed_and_names_stay_text():
    assert "floats upright" in str(BARGE) and "(45°)" in str(
        Body(Shape.rectangle([1, 1]), density=500).rest_in()
    )
    assert "sinks" in Body(Shape.sphere(1), density=2000)._repr_html_()
    vessel = Vessel.read(FERRY)
    named = vessel.compartments
    named["name"] = np.array(["<b>&"] * len(named.name))
    for shown in BARGE, BARGE.rest_in(), BARGE.righting_curve_in(), vessel.load().heeled(), named:
        ElementTree.fromstring(f"<p>{shown._repr_html_()}</p>")
    assert "<b>&" in "".join(
        ElementTree.fromstring(named.plot("height", "capacity", by="name").svg).itertext()
    )


def test_a_vessel_has_the_commands_figures(command):
    vessel = pickle.loads(pickle.dumps(Vessel.read(FERRY)))
    damage = next(iter(vessel.damage_cases))
    loading = pickle.loads(pickle.dumps(vessel.load("Arrival")))
    afloat = command(f"float {FERRY} --condition Arrival")
    assert (loading.kg, loading.drafts().aft) == approx((afloat["kg"], afloat["rests"][0]["draft_aft"]))
    assert loading.rest_in().draft == approx(afloat["rests"][0]["draft"])
    assert loading.liquids.mass.tolist() == approx([it["mass"] for it in afloat["compartments"]])
    assert loading.check().passes.all() and vessel.load("Arrival", damage).drafts().flooded_volume > 1
    assert loading.strength().max_moment.moment == approx(
        command(f"strength {FERRY} --condition Arrival")["max_moment"]
    )
    assert loading.heeled().weather.wind_area == approx(
        command(f"gz {FERRY} --condition Arrival")["weather"]["wind_area"]
    )
    assert vessel.soundings("Store").volume[-1] == approx(
        vessel.compartments.capacity[vessel.compartments.name == "Store"][0]
    )
    assert vessel.report("booklet.html", "Arrival") == {"Arrival": True}


def test_a_bare_hull_has_cross_curves_and_limits_and_takes_a_condition():
    hull, heel = pickle.loads(pickle.dumps(Vessel(BARGE.shape, fluid="sea"))), math.radians(20)
    kn = hull.cross_curves(10250e3, heel).kn[0]
    assert kn == approx(math.sin(heel) * (2.5 + BM + BM / 2 * math.tan(heel) ** 2))
    limit = hull.limits([10250e3]).max_kg[0]
    for change, passes in (-0.01, True), (0.01, False):
        loading = hull.load(Condition(weights=[Weight("all", 10250e3, (0, limit - 5 + change, 0))]))
        assert loading.check().passes.all() == passes


def test_ballast_levels_a_barge():
    pathlib.Path("barge.toml").write_text("""
        hull = { box = [[0, -5, 0], [50, 5, 6]] }
        weight = [{ name = "lightship", mass = "1000t", cog = [25, 0.04, 3] }]
        compartment = [{ name = "wing", box = [[20, -5, 0], [30, -3, 2]], density = 1000 }]""")
    barge = Vessel.read("barge.toml")
    assert barge.ballast(using="wing").fills == approx({"wing": 0.25}, abs=1e-4)
    with pytest.warns(MetacenterWarning, match="nearest"):
        barge.ballast(using="wing", heel=0.5)


def test_the_solver_has_the_commands_figures_and_follows_a_long_wave(command):
    solver = Solver(Body(Shape.cuboid([4, 1, 2]), mass=4000), panels=200)
    expected = command("waves box:4,1,2 --mass 4000 --panels 200 --periods 4,10 --sea 0.5,6")
    found = solver.coefficients([4, 10])
    assert solver.natural().heave.period == approx(expected["natural"]["heave"]["period"])
    assert found.added_mass[0] == approx(np.array(expected["rows"][0]["added_mass"]))
    assert found.motion[1, 1, 2] == found.motions.heave[3] == approx(1, abs=0.01)
    assert solver.in_sea(SeaState(0.5, 6)).heave[1] == approx(expected["sea"]["headings"][1]["motion"][2])
    with pytest.warns(MetacenterWarning, match="give more `panels`"):
        solver.coefficients(0.6)
    model = solver.wave_model()
    model.save("barge.waves")
    assert (
        WaveModel.read("barge.waves").to_bytes()
        == pickle.loads(pickle.dumps(model)).to_bytes()
        == model.to_bytes()
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Body(BARGE.shape), "one of a density, a mass and a waterline"),
        (lambda: Body(BARGE.shape, density="oka"), "did you mean 'oak'"),
        (lambda: Body(BARGE.shape, density=500, wall=0.1), "infill"),
        (lambda: Body(BARGE.shape, mass=1e6, center_of_gravity=(0, 1)), "center_of_gravity"),
        (lambda: Body(BARGE.shape, density=2000).rest_in(), "sinks"),
        (lambda: BARGE.righting_curve_in(heels=[30]), "heel"),
        (lambda: BARGE.check("imoo"), "imo"),
        (lambda: Vessel.read(FERRY).load("Arival"), "did you mean 'Arrival'"),
        (lambda: Vessel.read(FERRY).load(Condition(fills={"Store": 2})), "fill"),
        (lambda: Solver(BARGE, panels=10**6), "panels"),
        (lambda: WaveModel(b"nothing"), "wave model"),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
