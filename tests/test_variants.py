"""CkSSE, Ck++, ball k-means, the fast variant, the search and repeated runs."""

import csv
import math
import sys
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, stdev

import pytest
from pytest import approx
from scipy.stats import chisquare

from kmeans_ref import best_kmeans, kmeans, load, repeated, tfidf
from kmeans_ref.rules.log import Log
from kmeans_ref.rules.seeding import chances, plusplus
from kmeans_ref.rules.sums import condense
from kmeans_ref.run import DISTANCES, as_data


def history(data, algorithm, **keywords):
    seen = []
    kmeans(data, algorithm=algorithm, watch=lambda i, c: seen.append(c), **keywords)
    return seen


def assert_exact(data, **keywords):
    ck = history(data, "lloyd", **keywords)
    assert history(data, "ball", **keywords) == ck
    assert history(data, "fast", **keywords) == ck


def test_ball_and_fast_match_ck_at_every_iteration_on_nasty_cases():
    for seed in range(4000):
        rng = Random(seed)
        m, side = rng.randint(1, 3), rng.choice([2, 3, 5, 12])
        unit, offset = rng.choice([1, 0.1, 0.3, 1e-170, 1e90]), rng.choice([0, 0, 7, 1e9, 1e15])

        def point(reach, m=m, rng=rng, unit=unit, offset=offset):
            return tuple((rng.randint(0, reach) + offset) * unit for _ in range(m))

        data = [point(side) for _ in range(rng.randint(2, 40))]
        k = rng.randint(1, min(8, len(set(data))))
        start = [point(side * rng.choice([1, 1, 4, 10**12])) for _ in range(k)]
        assert_exact(data, start=start, empty=rng.choice(["farthest", "stay"]), max_iterations=30)


def test_ball_and_fast_match_ck_on_texts_full_of_ties():
    for seed in range(600):
        rng = Random(seed)
        words = [f"w{n}" for n in range(rng.choice([3, 6, 20]))]
        texts = [
            " ".join(rng.choices(words, k=rng.randint(0, 4))) for _ in range(rng.randint(3, 30))
        ]
        rows = tfidf([*texts, "w0"])
        k = rng.randint(1, rows.count_distinct(6))
        given = {
            "start": rng.choice(["rows", "box", "plusplus"]),
            "empty": rng.choice(["farthest", "stay"]),
        }
        assert_exact(rows, k=k, seed=seed, max_iterations=30, **given)


def test_ball_and_fast_match_ck_on_long_runs():
    rng = Random(0)
    data = [(rng.random(), rng.random() * 10 ** rng.randint(-20, 0)) for _ in range(1500)]
    assert_exact(data, k=25)
    decimals = [(0.2, 0.3), (0.4, 0.6), (0.6, 0.9), (0.8, 1.2)]
    assert_exact(decimals, start=[decimals[3], decimals[2]])


def test_ball_and_fast_match_ck_on_the_real_data(real, diabetes):
    assert_exact(diabetes.data, k=4, seed=1)
    for name in ("nyt-2020.csv", "nyt-2014-balanced.csv"):
        assert_exact(load(real / name).data, k=5)


def test_texts_that_share_no_term_with_any_start_go_to_the_first():
    for seed in range(100):
        rng = Random(seed)
        texts = [" ".join(f"d{i}w{rng.randrange(9)}" for _ in range(20)) for i in range(12)]
        assert kmeans(tfidf(texts), 4, seed=seed, max_iterations=1).sizes == [9, 1, 1, 1]


def test_condensing_a_sum_loses_nothing():
    assert condense([1e100, 1.0, 1e-100, -1e100], 1.0) == [1.0, 1e-100]


@pytest.mark.parametrize("algorithm", ["lloyd", "sse", "plusplus", "ball", "fast"])
def test_the_distances_reported_are_those_evaluated(algorithm, monkeypatch):
    calls, true_dist = Counter(), math.dist

    def counting(x, v):
        calls["all"] += 1
        return true_dist(x, v)

    for name, module in list(sys.modules.items()):
        if name.startswith("kmeans_ref.") and hasattr(module, "dist") and "stopping" not in name:
            monkeypatch.setattr(module, "dist", counting)
    monkeypatch.setitem(DISTANCES, "euclidean", counting)
    rng = Random(1)
    data = as_data([(rng.random(), rng.random()) for _ in range(300)])
    calls.clear()
    result = kmeans(data, 12, algorithm=algorithm)
    assert result.distances == calls["all"] - len(data)  # the final SSE is not counted
    if algorithm in ("ball", "fast"):
        assert result.distances < 0.5 * len(data) * 12 * result.iterations


def test_cksse_stops_on_the_relative_fall_and_ignores_tau():
    # By hand, the SSE is 38, 26.5 and 14/3: falls of 30% and 82%.
    def iterations(**keywords):
        return kmeans([0, 2, 3, 10], start=[0, 2], algorithm="sse", **keywords).iterations

    assert iterations(sse_threshold=0.31) == 2
    assert (
        iterations(sse_threshold=0.30) == iterations(tau=1000) == iterations(sse_threshold=0) == 4
    )


def test_plusplus_draws_by_d_squared():
    assert chances([0, 1, 3]) == approx([0, 0.1, 0.9])
    Δ, rng = as_data([0, 1, 3]), Random(0)
    seen = Counter(tuple(v for (v,) in plusplus(Δ, 2, rng, Log())) for _ in range(9000))
    odds = {(0, 1): 0.1, (0, 3): 0.9, (1, 0): 0.2, (1, 3): 0.8, (3, 0): 9 / 13, (3, 1): 4 / 13}
    assert set(seen) == set(odds)
    assert (
        chisquare([seen[pair] for pair in odds], [3000 * p for p in odds.values()]).pvalue > 0.001
    )


@pytest.mark.parametrize(("k", "papers"), [(10, 6151.2), (25, 2064.9), (50, 1133.7)])
def test_plusplus_reproduces_the_papers_cloud_averages(real, k, papers):
    Δ = load(real / "benchmarks/cloud.csv").data
    ours = [kmeans(Δ, k, algorithm="plusplus", seed=seed).sse / len(Δ) for seed in range(20)]
    assert abs(fmean(ours) - papers) < 3 * stdev(ours) * math.sqrt(2 / 20)


def centroid_index(found, true):
    def orphans(some, others):
        return len(others) - len({min(others, key=lambda w: math.dist(v, w)) for v in some})

    return max(orphans(found, true), orphans(true, found))


def true_centres(dataset):
    groups = defaultdict(list)
    for point, name in zip(dataset.data.points, dataset.label.classes):
        groups[name].append(point)
    return [tuple(map(fmean, zip(*points))) for points in groups.values()]


def test_the_search_finds_the_true_structure(real):
    hits = []
    for name in ["s1", "s2", "s3", "s4", "a1", "a2", "a3", "unbalance"]:
        dataset = load(real / f"benchmarks/{name}.csv")
        true = true_centres(dataset)
        for seed in range(5):
            found = [cj.v for cj in best_kmeans(dataset.data, len(true), seed=seed).centroids]
            hits.append(centroid_index(found, true) == 0)
    assert fmean(hits) >= 0.97


def test_the_search_usually_finds_the_proven_optimum(real):
    hits = []
    for row in csv.DictReader((real / "benchmarks/optima.csv").read_text().splitlines()):
        Δ = load(real / f"benchmarks/{row['dataset']}.csv").data
        for seed in range(10):
            hits.append(best_kmeans(Δ, int(row["k"]), seed=seed).sse == approx(float(row["sse"])))
    assert fmean(hits) >= 0.6


def test_the_search_at_its_edges():
    assert best_kmeans([0, 4], 1).sse == 8
    assert best_kmeans([1, 1, 5, 9], 3).sse == 0


@pytest.mark.parametrize("seed", range(2))
def test_a_search_of_large_data_finds_groups_too_rare_for_its_sample(seed):
    # Two crowds of 0, 1 and 2 have an SSE of 2 for each three points, and the loners have none.
    data = [0, 1, 2, 10, 11, 12] * 3000 + [-900, 1000, 2000]
    strays = []

    def watch(i, c):
        strays.extend(cj for cj in c if cj.B and cj.v != approx((fmean(data[δ] for δ in cj.B),)))

    result = best_kmeans(data, 5, seed=seed, watch=watch)
    assert (sorted(result.sizes), result.sse) == ([1, 1, 1, 9000, 9000], 12_000)
    assert strays == []


def test_a_search_of_large_data_that_is_nearly_all_one_point():
    assert best_kmeans([0] * 20_000 + [1, 2, 3, 4, 5], 6).sse == 0


def test_repeated_runs_count_partitions_whatever_their_order():
    # Of the 6 pairs of rows, 2 are a short side, which splits the rectangle the poor way.
    corners = [(0, 0), (0, 1), (10, 0), (10, 1)]
    runs = repeated(corners, 2, runs=600, start="rows")
    assert (runs.partitions, runs.most_frequent.sse, runs.mean_iterations) == (2, 1, 2)
    assert runs.least_sse is runs.most_frequent
    assert runs.count == approx(400, abs=40)


def test_the_most_frequent_partition_need_not_be_the_best():
    # Isolating 30 is best, with an SSE of 40 × 3², but few starts include that one row.
    runs = repeated([0] * 20 + [6] * 20 + [30], 2, runs=100, start="rows")
    assert (runs.least_sse.sse, sorted(runs.least_sse.sizes)) == (360, [1, 40])
    assert sorted(runs.most_frequent.sizes) == [20, 21]
