"""compare, elbow, and the runs that they save."""

import csv
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from random import Random
from shutil import which

import pandas
import pytest
from conftest import ROOT, environment, need, python
from pytest import approx
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from kmeans_ref import best_kmeans, compare, elbow, kmeans, load
from kmeans_ref.cli import arguments
from kmeans_ref.cli.studies import workers_for

SMALL = ["synthetic-diabetes", "-k", "2-3", "--runs", 3]


def untimed(trials):
    return [trial._replace(seconds=0) for trial in trials]


def saved(path):
    with open(path, newline="") as lines:
        return sorted(list((row | {"seconds": ""}).values()) for row in csv.DictReader(lines))


def test_each_trial_is_the_plain_run_from_its_seed():
    dataset = load("synthetic-diabetes")
    comparison = compare(dataset, runs=2, seed=5, tau=0.01)
    assert len(comparison.trials) == 4 * 4 * 2
    for trial in comparison.trials:
        result = kmeans(dataset.data, trial.k, 0.01, algorithm=trial.algorithm, seed=trial.seed)
        assert (trial.sse, trial.iterations) == (result.sse, result.iterations)
    assert comparison.values("seed", "ball", 3) == [5, 6]


@pytest.mark.parametrize("source", ["synthetic-cluster2", "synthetic-comments"])
def test_results_do_not_depend_on_who_runs_them(source):
    def trials(**where):
        return untimed(compare(load(source), [2, 4], ["lloyd", "fast"], 3, **where).trials)

    with ThreadPoolExecutor(3) as threads:
        assert trials() == trials(executor=threads)
    script = (
        "import multiprocessing as m; from kmeans_ref import *; m.set_start_method('spawn');"
        f"runs = compare(load({source!r}), [2, 4], ['lloyd', 'fast'], 3, jobs=2);"
        "print([trial.sse for trial in runs.trials])"
    )
    assert python("-c", script).json == [trial.sse for trial in trials()]


def test_a_dask_cluster_serves_unchanged():
    need(find_spec("distributed"), "dask")
    script = (
        "from distributed import Client; from kmeans_ref import *\n"
        "with Client(n_workers=2, host='127.0.0.1', dashboard_address=None) as client:\n"
        "  runs = compare(load('synthetic-comments'), runs=2, executor=client.get_executor())\n"
        "print([trial.sse for trial in runs.trials])"
    )
    assert python("-c", script).json == [
        t.sse for t in compare(load("synthetic-comments"), runs=2).trials
    ]


def test_a_killed_run_carries_on_to_the_same_results(tmp_path):
    words = [
        "-m",
        "kmeans_ref",
        "compare",
        "synthetic-diabetes",
        "--runs",
        "8",
        "--jobs",
        "2",
        "--out",
    ]
    runs = tmp_path / "killed/runs.csv"
    with subprocess.Popen(
        [sys.executable, *words, runs.parent], env=environment(), stdout=subprocess.PIPE
    ) as process:
        while process.poll() is None and not (runs.exists() and runs.read_text().count("\n") > 5):
            time.sleep(0.005)
        process.kill()
        assert process.stdout.read() == b""  # which ends only when the workers have ended too
    before = runs.read_text()
    assert 5 < before.count("\n") < 129
    runs.write_text(before + "1,s0123,llo")  # as if it died in mid-line
    assert python(*words, runs.parent).status == python(*words, tmp_path / "whole").status == 0
    assert runs.read_text().startswith(before)
    assert saved(runs) == saved(tmp_path / "whole/runs.csv")


def test_other_runs_are_never_mixed_in(cli):
    assert cli("compare", *SMALL, "--out", "out", "--jobs", 1).status == 0
    before = Path("out/runs.csv").read_bytes()
    for other in (
        ["--tau", 0.1],
        ["--sample", 99],
        ["--yes", "<30"],
        ["--ignore", "age"],
        ["--sse-threshold", 0.5],
    ):
        assert (
            "other data or with other settings"
            in cli("compare", *SMALL, "--out", "out", *other).refusal
        )
    assert Path("out/runs.csv").read_bytes() == before
    fewer = cli("compare", *SMALL, "--runs", 1, "--out", "out", "--format", "json").json
    assert (len(fewer["runs"]), Path("out/runs.csv").read_bytes()) == (8, before)


@pytest.mark.parametrize("name", ["runs.csv", "compare.png", "compare.md"])
def test_files_that_we_did_not_write_are_left_alone(cli, file, name):
    mine = file("my own", f"out/{name}")
    assert "left as it is" in cli("compare", *SMALL, "--out", "out").refusal
    assert (mine.read_text(), len(list(mine.parent.iterdir()))) == ("my own", 1)


def test_runs_saved_in_format_1_still_open(file):
    """The file is as the first release wrote it. Its values were checked by hand."""
    content = (ROOT / "tests/formats/runs-1.csv").read_bytes()
    path = file(content, "runs.csv")
    [trial] = compare([0, 2, 4, 6], [1], ["lloyd"], 1, save=path).trials
    assert (trial.sse, trial.iterations, trial.seconds, trial.distances) == (20, 2, 12.5, 8)
    assert path.read_bytes() == content
    with pytest.raises(ValueError, match="format 2, from a later release"):
        compare([0, 2, 4, 6], [1], save=file(content.replace(b"\n1,", b"\n2,")))


def test_pandas_and_r_read_the_runs(cli):
    cli(
        "compare",
        *SMALL,
        "--algorithms",
        "fast",
        "--engine",
        "scikit-learn",
        "--out",
        "out",
        "--jobs",
        1,
    )
    frame = pandas.read_csv("out/runs.csv")
    assert (len(frame), frame.converged.dtype, frame.distances.isna().sum()) == (12, bool, 6)
    need(which("Rscript"), "R")
    script = (
        'runs <- read.csv("out/runs.csv"); cat(nrow(runs), class(runs$converged), class(runs$sse))'
    )
    assert subprocess.check_output(["Rscript", "-e", script], text=True) == "12 logical numeric"


def test_compare_explains_an_error_that_equals_the_baseline(cli, real):
    said = cli(
        "compare", real / "nyt-2020.csv", "-k", 2, "--runs", 2, "--tau", 0.01, "--jobs", 1
    ).prose
    assert "equals the baseline" in said and "Only 3.6% of the rows" in said and "--balance" in said


def test_the_elbows_scores_agree_with_scikit_learn():
    points = load("synthetic-cluster2").data.points
    score = elbow(points, [4]).scores[0]
    labels = best_kmeans(points, 4).labels
    assert score.variance_ratio == approx(calinski_harabasz_score(points, labels))
    assert score.silhouette == approx(silhouette_score(points, labels))


@pytest.mark.parametrize("engine", ["ours", "scikit-learn"])
def test_the_elbow_on_known_sets(cli, real, engine):
    def chosen(name, *more):
        words = [real / f"benchmarks/{name}.csv", "--engine", engine, "--jobs", 1, *more]
        return cli("elbow", *words, "--format", "json").json["k"]

    assert (chosen("ruspini"), chosen("s1", "-k", "12-18")) == (4, 15)


@pytest.mark.parametrize("m", [1, 2, 5])
def test_no_k_stands_out_in_noise(m):
    rng = Random(m)
    found = elbow([[rng.random() for _ in range(m)] for _ in range(300)])
    assert (found.k, found.reason[:15]) == (None, "No k stands out")


def test_a_clear_silhouette_is_mentioned_when_the_variance_ratio_keeps_rising(cli, file):
    # Two even runs, far apart: cutting them finer raises the ratio without end.
    path = file("x\n" + "".join(f"{x}\n" for x in [*range(60), *range(120, 180)]))
    said = cli("elbow", path, "--jobs", 1, "--runs", 2).prose
    assert "still rising" in said and "silhouette is greatest at k = 2" in said


def test_large_data_gets_no_more_workers_than_its_copies_fit(monkeypatch):
    monkeypatch.setattr(arguments, "cores", lambda: 8)
    texts = load("synthetic-comments")
    found = []
    for rows in (300, 500_000, 4_986_461):
        texts.data.points = range(rows)
        found.append(workers_for(texts))
    assert found == [8, 4, 1]


def test_a_narrow_range_is_held_against_its_neighbours():
    blobs = load("synthetic-cluster1")
    assert [elbow(blobs, ks).k for ks in (3, 4, range(1, 6))] == [3, None, 3]


def test_the_sse_never_rises_with_k():
    for seed in range(40):
        rng = Random(seed)
        noise = [[rng.random(), rng.random()] for _ in range(40)]
        for data, ks in (([0, 1, 2, 10, 11, 20, 21], range(2, 6)), (noise, range(8, 16))):
            sses = [score.sse for score in elbow(data, ks, runs=1, seed=seed).scores]
            assert sses == sorted(sses, reverse=True)


def test_the_elbow_on_perfect_clusters(cli, file):
    found = cli("elbow", file("x\n" + "0\n5\n9\n" * 4), "--jobs", 1, "--format", "json").json
    assert (found["k"], found["scores"][-1]["variance_ratio"]) == (3, None)
