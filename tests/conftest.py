import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from kmeans_ref import load
from kmeans_ref.cli import main

ROOT = Path(__file__).parent.parent
TOY = [(2, 5), (1, 5), (22, 55), (42, 12), (15, 16)]
TOY_START = [(16, 19), (2, 5)]


class Output(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    @property
    def prose(self):
        """The output with its line wrapping undone."""
        return " ".join(self.out.split())

    @property
    def refusal(self):
        """The one line that bad input earns."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        return Output(status, *capsys.readouterr())

    return run


@pytest.fixture
def file(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | more


def python(*words, env=None, **keywords):
    """Runs a whole process, as a user would."""
    command = [sys.executable, *map(str, words)]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=env or environment(), **keywords
    )
    return Output(done.returncode, done.stdout, done.stderr)


def need(present, what):
    """Skip for want of something optional. CI has everything, so there it is a failure."""
    if not present:
        (pytest.fail if os.environ.get("KMEANS_REF_STRICT") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def real():
    folder = os.environ.get("KMEANS_REF_DATA")
    need(folder, "the real data: set KMEANS_REF_DATA to its folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def diabetes(real):
    return load(real / "dataset_diabetes.zip")


def values(result):
    """The centroids of a 1-D run."""
    return [cj.v[0] for cj in result.centroids]
