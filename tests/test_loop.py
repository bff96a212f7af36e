"""Where other implementations go wrong, what always holds, and agreement with libraries."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import inf, nan
from random import Random

import numpy
import pandas
import pytest
from conftest import TOY, values
from pytest import approx
from scipy.cluster.vq import kmeans2
from sklearn.cluster import KMeans

from kmeans_ref import best_kmeans, kmeans, manhattan
from kmeans_ref.rules.stopping import sse
from kmeans_ref.run import ALGORITHMS, as_data

every_variant = pytest.mark.parametrize("algorithm", ALGORITHMS)


def cloud(rng, n, m):
    return [[rng.gauss(0, 1) + 3 * (δ % 3) for _ in range(m)] for δ in range(n)]


@every_variant
def test_an_empty_cluster_takes_the_farthest_point_or_stays(algorithm):
    given = {"start": [0, 1, 100], "algorithm": algorithm}
    assert values(kmeans([0, 1, 2, 10], **given)) == [0, 1.5, 10]
    assert values(kmeans([0, 1, 2, 10], **given, empty="stay")) == [1, 10, 100]


def test_a_lone_point_is_not_taken_from_its_cluster():
    result = kmeans([0, 1, 50], start=[0, 30, 200], max_iterations=1)
    assert [cj.B for cj in result.centroids] == [[0], [2], [1]]


@every_variant
def test_a_tie_goes_to_the_lowest_index(algorithm):
    result = kmeans([0, 2, 4, 6], start=[-1, 4], algorithm=algorithm)
    assert (values(result), result.sse) == ([1, 5], 4)
    assert kmeans([0, 1, 3], start=[0, 1], algorithm=algorithm).labels == [0, 0, 1]


def test_starts_from_rows_are_distinct_and_duplicates_count():
    for seed in range(50):
        seen = []
        result = kmeans(
            [3, 3, 8, 9], 2, start="rows", seed=seed, watch=lambda i, c, s=seen: s.append(c)
        )
        assert seen[0][0].v != seen[0][1].v
        assert sorted(values(result)) == [3, 8.5]
    assert values(kmeans([0, 0, 0, 4], 1)) == [1]


def test_stopping():
    assert kmeans([0, 10], tau=0, start=[0, 10]).iterations == 1
    result = kmeans([0, 2, 3, 10], start=[0, 2])
    assert (values(result), result.iterations, result.stopped_by) == ([5 / 3, 10], 4, "still")
    capped = kmeans([0, 2, 3, 10], start=[0, 2], max_iterations=1)
    assert (values(capped), capped.sse, capped.converged) == ([0, 5], 38, False)
    assert [cj.B for cj in capped.centroids] == [[0], [1, 2, 3]]
    assert kmeans([0, 2, 3, 10], tau=1.5, start=[0, 2]).iterations == 2  # 1.5 is not < 1.5


def test_one_cluster():
    assert kmeans([0, 4], 1).sse == 8
    assert values(kmeans([1, 2], 1)) == [1.5]


def test_manhattan_can_cycle_and_the_cap_ends_it():
    data, seen = [(0, 2, 4), (1, 1, 3), (0, 3, 1), (2, 2, 2), (3, 3, 4)], []
    result = kmeans(
        data, start=[(0, 1, 2), (1, 0, 3)], d=manhattan, max_iterations=40,
        watch=lambda i, c: seen.append(tuple(c[1].B)),
    )  # fmt: skip
    assert (result.iterations, result.converged) == (40, False)
    assert set(seen[-10:]) == {(1, 4), (0, 3, 4)}


@pytest.mark.parametrize(
    ("data", "keywords", "words"),
    [
        ([1, 1, 1, 5], {"k": 3}, "k is 3 but there are 2 distinct points"),
        ([[0], [nan], [10]], {}, "row 1 .* not finite"),
        ([0, 1, inf], {}, "row 2 .* not finite"),
        ([[0, 1], [2, 3], [4]], {}, "row 2 has length 1"),
        ([], {}, "no rows"),
        ([[], []], {}, "row 0 is empty"),
        ([["1", "2"], ["3", "4"]], {}, "row 0 is not a sequence of real numbers"),
        (["12", "34"], {}, "row 0"),
        ([[1], [None]], {}, "row 1"),
        ([[1], [2j]], {}, "row 1"),
        ([[1], [10**400]], {}, "row 1"),
        ([{0: 1.5}, {1: 2.5}], {}, "row 0"),
        (None, {}, "sequence of points"),
        ("data.csv", {}, "sequence of points"),
        ([1e200, -1e200, 0], {}, "overflow"),
        ([1.7e308, 1.7e308, 1.6e308], {}, "overflow"),
        (TOY, {"start": [(1e308, 0), (-1e308, 0)]}, "overflow"),
        (TOY, {"k": None}, "give k"),
        (TOY, {"k": 0}, "k must be"),
        (TOY, {"k": 2.5}, "k must be"),
        (TOY, {"tau": -1}, "tau must be"),
        (TOY, {"tau": nan}, "tau must be"),
        (TOY, {"start": [(1, 2)]}, "start has 1"),
        (TOY, {"start": [1, 2]}, "dimension"),
        (TOY, {"algorithm": "elkan"}, "one of lloyd"),
        (TOY, {"max_iterations": 0}, "max_iterations"),
        (TOY, {"seed": "x"}, "seed"),
        (TOY, {"d": lambda x, v: nan}, "a distance from d"),
        (TOY, {"d": "manhattan", "algorithm": "ball"}, "only for Euclidean"),
        (TOY, {"d": manhattan, "algorithm": "fast"}, "only for Euclidean"),
    ],
)
def test_bad_input_is_refused(data, keywords, words):
    with pytest.raises(ValueError, match=words):
        kmeans(data, **{"k": 2} | keywords)


@pytest.mark.parametrize(
    "convert",
    [
        numpy.array,
        pandas.DataFrame,
        iter,
        lambda rows: list(numpy.array(rows, "float32")),
        lambda rows: [[Fraction(x), Decimal(y)] for x, y in rows],
    ],
)
def test_any_sequence_of_number_sequences_will_do(convert):
    result = kmeans(convert(TOY), numpy.int64(2), start=numpy.array([(16, 19), (2, 5)]))
    assert [cj.v for cj in result.centroids] == [(79 / 3, 83 / 3), (1.5, 5)]


@every_variant
def test_what_holds_at_every_iteration(algorithm):
    for seed in range(150):
        rng, seen = Random(seed), []
        m = rng.randint(1, 3)
        data = [tuple(rng.randint(0, 6) for _ in range(m)) for _ in range(rng.randint(1, 30))]
        k = rng.randint(1, min(6, len(set(data))))
        result = kmeans(
            data, k, algorithm=algorithm, seed=seed, watch=lambda i, c, s=seen: s.append(c)
        )
        sses = [sse(as_data(data), c) for c in seen[1:]]
        assert all(after <= before + 1e-9 for before, after in pairwise(sses))
        for c in seen[1:]:
            assert len(c) == k and all(cj.B for cj in c)
            assert sorted(δ for cj in c for δ in cj.B) == list(range(len(data)))
        assert result.converged


def test_runs_agree_with_scipy_and_scikit_learn():
    compared = 0
    for seed in range(60):
        rng = Random(seed)
        data = cloud(rng, rng.randint(30, 150), rng.randint(1, 6))
        start, sizes = numpy.array(rng.sample(data, rng.randint(2, 5))), []
        ours = kmeans(
            data,
            start=start,
            empty="stay",
            watch=lambda i, c, s=sizes: s.extend(len(cj.B) for cj in c if i),
        )
        centres, labels = kmeans2(numpy.array(data), start, iter=ours.iterations, minit="matrix")
        assert ours.labels == list(labels)
        assert numpy.allclose([cj.v for cj in ours.centroids], centres)
        if all(sizes):
            theirs = KMeans(len(start), init=start, n_init=1, tol=0, algorithm="lloyd").fit(data)
            assert (ours.labels, ours.iterations) == (list(theirs.labels_), theirs.n_iter_)
            assert ours.sse == approx(theirs.inertia_)
            compared += 1
    assert compared > 50


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-200, 0), (1e-9, 0), (1e100, 0), (1, 1e7), (3.7, -500)]
)
def test_the_answer_does_not_depend_on_units_or_offset(scale, offset):
    for seed in range(8):
        data = cloud(Random(seed), 60, 2)
        moved = [[x * scale + offset for x in point] for point in data]
        for algorithm in ALGORITHMS:
            given = {"algorithm": algorithm, "seed": seed}
            assert kmeans(moved, 4, **given).labels == kmeans(data, 4, **given).labels
        assert best_kmeans(moved, 4).partition == best_kmeans(data, 4).partition


def test_a_seed_fixes_the_result_and_no_seed_is_seed_0():
    data = cloud(Random(0), 80, 2)
    assert kmeans(data, 7) == kmeans(data, 7, seed=0) != kmeans(data, 7, seed=1)
