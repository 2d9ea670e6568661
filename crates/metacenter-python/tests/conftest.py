import json
import pathlib
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def guide():
    return "".join((ROOT / page).read_text(encoding="utf-8") for page in ["README.md", "docs/python.md"])


@pytest.fixture
def command():
    """The JSON of the command, through the package's own entry point."""

    def run(line):
        words = [sys.executable, "-m", "metacenter", *line.split(), "--json"]
        return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)

    return run
