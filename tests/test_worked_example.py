"""The handout's run on five points."""

import re
from math import sqrt

from conftest import ROOT, TOY, TOY_START
from pytest import approx

from kmeans_ref import best_kmeans, kmeans
from kmeans_ref.pseudocode import STEPS


def test_one_iteration_gives_the_handouts_sets_and_values():
    result = kmeans(TOY, k=2, tau=10, start=TOY_START)
    first, second = result.centroids
    assert {TOY[δ] for δ in first.B} == {(22, 55), (42, 12), (15, 16)}
    assert {TOY[δ] for δ in second.B} == {(2, 5), (1, 5)}
    assert (first.v, second.v) == ((79 / 3, 83 / 3), (1.5, 5))
    assert (result.iterations, result.converged, result.stopped_by) == (1, True, "tau")
    assert result.labels == [1, 1, 0, 0, 0]
    assert result.sse == approx(1521.8333, abs=1e-4)


def test_the_true_shift_is_6_9933_which_is_below_10(cli):
    [step] = cli("trace", "toy", "--format", "json").json["steps"]
    assert step["shift"] == approx((sqrt(31**2 + 26**2) / 3 + 0.5) / 2)
    assert round(step["shift"], 4) == 6.9933 < 10


def test_the_handouts_own_figures_give_its_6_9_which_is_below_10(cli):
    theirs = (sqrt(0.5) + sqrt((-9.7) ** 2 + (-8.7) ** 2)) / 2
    assert round(theirs, 1) == 6.9 < 10
    printed = cli("trace", "toy").prose
    assert "The handout has 6.9 < 10" in printed
    assert float(re.search(r"169\.7\) ≈ ([\d.]+\d)", printed)[1]) == approx(theirs, abs=0.002)


def test_the_best_partition_isolates_one_point():
    best = best_kmeans(TOY, 2)
    assert sorted(cj.B for cj in best.centroids) == [[0, 1, 3, 4], [2]]
    assert best.sse == approx(1183)


def test_every_step_of_the_pseudocode_has_its_tagged_line():
    source = (ROOT / "kmeans_ref/lloyd.py").read_text("utf-8")
    tags = re.findall(r"\S +# (\d+(?:, \d+)*)$", source, re.M)
    tagged = sorted(int(number) for tag in tags for number in tag.split(", "))
    assert tagged == [11, 13, 14, 15, 18, 19, 21, 22, 24, 26, 28, 30, 34, 35] == list(STEPS)


def test_a_result_shows_itself():
    result = kmeans(TOY, tau=10, start=TOY_START)
    assert "1: v = (1.5, 5), B = {0, 1}, n = 2" in repr(result)
    assert "<td>1.5, 5</td>" in result._repr_html_()
    assert len(repr(kmeans([[x] * 50 for x in range(999)], 2))) < 400
