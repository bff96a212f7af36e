"""The owner's rules for the source."""

import ast
import doctest
import sys
from importlib import import_module

import pytest
from conftest import ROOT

import kmeans_ref

LAYERS = [
    "pseudocode",
    "words",
    "vectors",
    "reading",
    "lloyd",
    "rules",
    "result",
    "run",
    "study",
    "tutor",
    "render",
    "cli",
]
LIBRARIES = {
    "matplotlib": "render/",
    "tabulate": "render/",
    **dict.fromkeys(["sklearn", "scipy", "numpy"], "study/library.py"),
}
PACKAGE = ROOT / "kmeans_ref"
FILES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def imports(file):
    for node in ast.walk(ast.parse((PACKAGE / file).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


def test_imports_point_only_backwards():
    for file in FILES:
        if file.as_posix() not in ("__init__.py", "__main__.py", "trace.py"):  # the front doors
            allowed = LAYERS[: LAYERS.index(file.parts[0].removesuffix(".py")) + 1]
            used = {name[1] for name in imports(file) if name[0] == "kmeans_ref" and name[1:]}
            assert used <= set(allowed), file


def test_libraries_stay_in_their_place_and_the_csv_module_is_not_used():
    for file in FILES:
        for top, *_ in imports(file):
            assert top != "csv", file
            if top not in (*sys.stdlib_module_names, "kmeans_ref"):
                assert file.as_posix().startswith(LIBRARIES[top]), file


@pytest.mark.parametrize("module", ["run", "reading.loading", "study.error", "study.search"])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(import_module(f"kmeans_ref.{module}"))
    assert (failed, tried > 0) == (0, True)


def test_every_public_name_is_there():
    assert all(callable(getattr(kmeans_ref, name)) for name in kmeans_ref.__all__)
