import copy
import math
import pathlib
import pickle

import numpy as np
import pandas as pd
import pytest
import trimesh
from metacenter import Body, MetacenterWarning, Shape
from pytest import approx


@pytest.mark.parametrize(
    ("shape", "volume"),
    [
        (Shape.cuboid(np.array([1, 2, 3])), 6),
        (Shape.sphere(1), 4 * math.pi / 3),
        (Shape.read("sphere:100", units="cm"), 4 * math.pi / 3),
        (Shape.cylinder(1, 2), 2 * math.pi),
        (Shape.capsule(1, 2), 10 * math.pi / 3),
        (Shape.cone(1, 3).scaled(2), 8 * math.pi),
        (Shape.rectangle((2, 3)).with_thickness(2).rotated(0.3), 12),
        (Shape.circle(1).translated((1, 2)), math.pi),
        (Shape.stadium(1, 2), math.pi + 4),
        (Shape.polygon([(0, 0), (4, 0), (4, 4), (0, 4)], holes=[[(1, 1), (2, 1), (1, 2)]]), 15.5),
        (Shape.compound([Shape.cuboid([2, 1, 1]), Shape.cuboid([1, 2, 1])]), 3),
        (Shape.from_trimesh(trimesh.creation.box([1, 2, 3])), 6),
    ],
)
def test_a_shape_has_its_volume_and_keeps_it_through_a_pickle(shape, volume):
    again = pickle.loads(pickle.dumps(shape))
    assert (shape.volume, again.volume) == approx((volume, volume), rel=1e-12)
    assert (again.centroid, again.up, again.dimension) == (
        approx(shape.centroid),
        shape.up,
        shape.dimension,
    )


def test_a_pickle_needs_no_file_and_keeps_the_rim_that_repair_found():
    box = trimesh.creation.box([4, 2, 1])
    box.update_faces(box.face_normals[:, 2] < 0.5)
    box.export("skin.stl")
    shape = Shape.read("skin.stl", forward="-x")
    pathlib.Path("skin.stl").unlink()
    for again in pickle.loads(pickle.dumps(shape)), copy.deepcopy(copy.deepcopy(shape)):
        assert (again.up, again.forward, again.repairs) == ("z", "-x", shape.repairs) and again.repairs
        assert Body(again, mass=2000).rest_in().freeboard == approx(0.75)


def test_an_outline_with_islands_and_holes_pickles():
    paths = "M0 0h4v4h-4z M1 1v1h1v-1z M6 0h1v1h-1z"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path fill-rule="evenodd" d="{paths}"/></svg>'
    pathlib.Path("two.svg").write_text(svg)
    again = pickle.loads(pickle.dumps(Shape.read("two.svg", units="m")))
    assert (again.volume, len(again.to_rings())) == (approx(16), 3)


def test_a_table_of_a_box_has_its_closed_forms_and_goes_into_pandas():
    drafts = np.array([0.25, 0.5])
    table = Shape.cuboid([4, 1, 2]).hydrostatics(
        [-1, *(drafts - 0.5)], fluid="sea", center_of_gravity=(0, 0, 0)
    )
    frame = pd.DataFrame(table)
    assert frame.displacement.tolist() == approx([0, 2050, 4100]) and math.isnan(
        frame.center_of_buoyancy_y[0]
    )
    assert table.gm_transverse[1:] == approx(drafts / 2 + 4 / (12 * drafts) - 0.5)
    assert table.rows()[2]["block_coefficient"] == approx(1) and "m³" in repr(table)


def test_what_is_written_reads_back():
    dinghy = Shape.read(pathlib.Path("examples/shapes/dinghy.obj"))
    dinghy.save("copy.ply")
    for again in Shape.read("copy.ply"), Shape.mesh(*dinghy.to_mesh()):
        assert (again.volume, again.enclosed_volume) == approx((dinghy.volume, dinghy.enclosed_volume))
    assert not dinghy.hollows()[0].sealed and dinghy.flooded().enclosed_volume == approx(dinghy.volume)


def test_a_doubt_is_a_warning_at_the_users_own_line():
    trimesh.creation.box([4000, 2000, 1000]).export("large.stl")
    with pytest.warns(MetacenterWarning, match="`units` or `scale`") as caught:
        Shape.read("large.stl")
    assert caught[0].filename == __file__
    assert Shape.read("large.stl", units="mm").volume == approx(8)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Shape.read("missing.stl"), "missing.stl"),
        (lambda: Shape.read("box:1,1,1", units="mn"), "did you mean"),
        (lambda: Shape.sphere(math.nan), "radius"),
        (lambda: Shape.cuboid([1, 2]), "one size for each"),
        (lambda: Shape.mesh(np.zeros((3, 2)), [[0, 1, 2]]), r"vertices must have the shape \(n, 3\)"),
        (lambda: Shape.mesh(np.eye(3), [[0, 1, -1]]), "whole numbers from 0 to 2"),
        (lambda: Shape.mesh(np.eye(3) * math.nan, [[0, 1, 2]]), "finite"),
        (lambda: Shape.circle(1).to_mesh(), "needs a 3D shape"),
        (lambda: Shape.compound([Shape.circle(1), Shape.sphere(1)]), "needs a 2D shape"),
        (lambda: Shape.sphere(1).translated((1, 2)), "offset: in 3D"),
        (lambda: Shape.sphere(1).hydrostatics([]), "waterline"),
        (lambda: Shape.sphere(1).hydrostatics(0).plot("draft", "gz"), "no column 'gz'"),
        (
            lambda: Shape.sphere(1).hydrostatics(0).plot("draft", "kb").save("plot.png"),
            "end the name in .svg",
        ),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
