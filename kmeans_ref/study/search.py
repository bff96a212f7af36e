"""The best clustering we can find: a good start, then swaps to escape local optima.

Lloyd's algorithm only nudges centroids. It cannot move a spare one from a crowded region to a
neglected one, so the search tries exactly that, and runs Lloyd's algorithm again from there.
"""

from dataclasses import replace
from math import hypot
from random import Random
from typing import Any

from kmeans_ref.lloyd import Centroids
from kmeans_ref.result import Result
from kmeans_ref.rules.leads import lowest
from kmeans_ref.rules.log import Log
from kmeans_ref.rules.seeding import closer, draw
from kmeans_ref.rules.stopping import errors
from kmeans_ref.run import MAX_ITERATIONS, Run, Settings, Watcher, as_data, seeded
from kmeans_ref.vectors import Data, Point

CANDIDATES = 5  # points that are weighed for each swap
PATIENCE = 10  # tries in a row without a gain, after which the search ends
GAIN = 1e-4  # the least share of the SSE that counts as one


def best_kmeans(
    data: Any,
    k: int,
    tau: float | None = None,
    *,
    seed: int | None = None,
    max_iterations: int = MAX_ITERATIONS,
    watch: Watcher | None = None,
) -> Result:
    """The least-SSE result of a dozen or so runs. The arguments are those of `kmeans()`.

    Its `iterations` are those of the run that was kept; its `distances` are the whole search's.

    >>> best_kmeans([(2, 5), (1, 5), (22, 55), (42, 12), (15, 16)], k=2).sizes in ([1, 4], [4, 1])
    True
    """
    Δ, rng, log = as_data(data), seeded(seed), Log()
    settings = Settings(k, tau, "greedy", "euclidean", "fast", seed, max_iterations)
    best = Run(Δ, settings).finish(watch)
    log.distances += best.distances or 0
    swaps, failures = Swaps(Δ, best.centroids, log), 0
    while failures < PATIENCE and swaps.root > 0 and k > 1:
        trial = Run(Δ, replace(settings, start=swaps.propose(rng))).finish(watch)
        log.distances += (trial.distances or 0) + len(Δ)
        share = swaps.share(errors(Δ, trial.centroids))
        failures = 0 if share < 1 - GAIN else failures + 1
        if share < 1 - 1e-12:  # the same partition in another order is no better
            best, swaps = trial, Swaps(Δ, trial.centroids, log)
    return replace(best, distances=log.distances)


class Swaps:
    """What it would cost to move one centroid of a clustering onto a point."""

    def __init__(self, Δ: Data, c: Centroids, log: Log) -> None:
        self.Δ, self.c, self.log = Δ, c, log
        self.own = [list(Δ.distances(cj.v, cj.B)) for cj in c]
        self.second = []  # how far each member has to go if its own centroid is taken away
        for cj in c:
            others = [Δ.distances(other.v, cj.B) for other in c if other is not cj]
            self.second.append(list(lowest(others)) if others else [])
        log.distances += len(Δ) * len(c)
        self.D = [0.0] * len(Δ)
        for cj, distances in zip(c, self.own):
            for δ, distance in zip(cj.B, distances):
                self.D[δ] = distance
        self.root = hypot(*self.D)  # √SSE

    def propose(self, rng: Random) -> list[Point]:
        """The centroids after the cheapest swap for one of a few points, drawn by D²."""
        candidates = [self.Δ.value_at(δ) for δ in draw(self.D, CANDIDATES, rng)]
        costs = [(cost, v, j) for v in candidates for j, cost in enumerate(self.costs(v))]
        _, v, j = min(costs, key=lambda swap: round(swap[0], 9))
        return [v if other == j else cj.v for other, cj in enumerate(self.c)]

    def costs(self, v: Point) -> list[float]:
        """For each centroid, the SSE just after v replaces it, as a share of the SSE now."""
        self.log.distances += len(self.Δ)
        kept, dropped = [], []
        for cj, own, second in zip(self.c, self.own, self.second):
            new = list(self.Δ.distances(v, cj.B))
            kept.append(self.share(closer(own, new)))
            dropped.append(self.share(closer(second, new)))
        total = sum(kept)
        return [total - with_it + without for with_it, without in zip(kept, dropped)]

    def share(self, distances: list[float]) -> float:
        """The sum of their squares, as a share of the SSE now."""
        ratio = hypot(*distances) / self.root
        return ratio * ratio
