import multiprocessing
import os
import pathlib
import re
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from metacenter import Body, Shape, Solver, Vessel
from pytest import approx


def kn_of(beam):
    # Cross curves use the library's threads.
    return Vessel(Shape.cuboid([100, 10, beam])).cross_curves(np.full(16, 1000 * 500 * beam), 0.01).kn[0]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_sweep_runs_in_other_processes_after_this_one_has_used_its_threads(method, monkeypatch):
    monkeypatch.syspath_prepend(pathlib.Path(__file__).parent)
    beams = np.array([10.0, 20.0])
    kn_of(10)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(kn_of, beams).get(timeout=120) == approx(0.01 * (2.5 + beams**2 / 60), rel=1e-3)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_another_thread_runs_during_a_long_call_and_its_ctrl_c_ends_it():
    solver = Solver(Body(Shape.cuboid([4, 1, 2]), mass=4000), panels=300)
    # A shell's background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    # It would take hours.
    with pytest.raises(KeyboardInterrupt):
        solver.coefficients(np.linspace(3, 10, 1_000_000))
    assert solver.coefficients(10).motions.heave[0] == approx(1, abs=0.01)


def test_the_guide_runs_with_its_sweep_on_a_dask_cluster(guide):
    pathlib.Path("guide.py").write_text(
        "\n".join(re.findall("```python\n(.*?)```", guide, re.DOTALL)), encoding="utf-8"
    )
    # In a notebook, Dask's workers do not run the page again as they would a script.
    words = [sys.executable, "-X", "utf8", "-c", "exec(open('guide.py').read())"]
    done = subprocess.run(words, check=False, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "MetacenterWarning" not in done.stderr, done.stderr
    assert "It floats trimmed 2.497° bow down" in done.stdout and done.stdout.count("65% under water") == 2
    narrow = Body(
        Shape.read("examples/shapes/dinghy.obj").scaled((1, 1, 0.8)), mass=150, center_of_gravity=(0, 0.3, 0)
    )
    assert re.search(rf"0\.8 +{narrow.rest_in().draft:.6f}", done.stdout)


def test_the_command_has_its_exit_codes():
    def code(line):
        return subprocess.run(
            [sys.executable, "-m", "metacenter", *line.split()], check=False, capture_output=True
        ).returncode

    assert [code("--version"), code("float nothing.stl --mass 1"), code("float box:1,1,1")] == [0, 1, 2]


def test_the_stubs_are_true_of_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "metacenter._native"], check=True)
