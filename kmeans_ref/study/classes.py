"""CS330's exercise on one file: the usual partition at each k, the best k, and the best views."""

from dataclasses import dataclass
from itertools import combinations
from math import fsum

from kmeans_ref.reading.dataset import Dataset
from kmeans_ref.reading.features import mean_and_deviation, standardised
from kmeans_ref.result import Result
from kmeans_ref.study.choosing import Elbow
from kmeans_ref.study.comparison import Comparison
from kmeans_ref.study.repeats import Repeats, tally
from kmeans_ref.study.silhouette import Silhouette
from kmeans_ref.study.trials import Trial
from kmeans_ref.vectors.dense import Dense

KS = range(2, 7)
MOST_FEATURES = 6  # whose pairs are judged


@dataclass
class Classes:
    dataset: Dataset
    comparison: Comparison
    elbow: Elbow

    def __post_init__(self) -> None:
        trials, bench = self.comparison.trials, self.comparison.bench
        self.repeats: dict[int, Repeats[Trial]] = {
            k: tally(trial for trial in trials if trial.k == k) for k in self.comparison.ks
        }
        self.usual = {k: bench.result(runs.most_frequent.job) for k, runs in self.repeats.items()}
        self.k = self.elbow.k or max(self.elbow.scores, key=lambda score: score.variance_ratio).k
        self.views = ranked_pairs(self.dataset, self.usual[self.k])


def ranked_pairs(dataset: Dataset, result: Result) -> list[tuple[float, tuple[int, ...]]]:
    """Pairs of features, best separated first: by the silhouette of the classes in their plane."""
    Δ = dataset.data
    columns = [standardised(xs, *mean_and_deviation(xs)) for _, xs in Δ.columns(range(len(Δ)))]

    def explained(t: int) -> float:
        return fsum(fsum(columns[t][δ] for δ in cj.B) ** 2 / len(cj.B) for cj in result.centroids)

    def separation(pair: tuple[int, ...]) -> float:
        plane = list(zip(*(columns[t] for t in pair)))
        return Silhouette(Dense(plane))(result.labels)

    telling = sorted(sorted(range(Δ.dimension), key=explained)[-MOST_FEATURES:])
    pairs = combinations(telling, min(2, Δ.dimension))
    return sorted(((separation(pair), pair) for pair in pairs), key=lambda view: -view[0])
