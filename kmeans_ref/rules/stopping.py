"""Line 34: when to stop."""

from math import dist, fsum, hypot

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Fall, Log, Shift
from kmeans_ref.vectors import Data


def small_shift(Δ: Data, old: Centroids, c: Centroids, τ: float, log: Log) -> bool:
    """(1/k) Σ ‖old − new‖ < τ. A run also ends when nothing moves, or τ = 0 would never end."""
    moves = [dist(before.v, after.v) for before, after in zip(old, c)]
    shift = fsum(moves) / len(c)
    log.note(Shift(moves, shift))
    if shift < τ or not any(moves):
        log.reason = "tau" if shift < τ else "still"
        return True
    return False


class SmallFall:
    """CkSSE (Problem 5): stop when the SSE falls by less than a share of itself."""

    def __init__(self, threshold: float, log: Log) -> None:
        self.threshold, self.log = threshold, log
        self.root = 0.0  # √SSE, which unlike the SSE cannot underflow

    def __call__(self, Δ: Data, old: Centroids, c: Centroids, τ: float) -> bool:
        before, self.root = self.root, hypot(*errors(Δ, c))
        self.log.distances += len(Δ)
        if before:  # the first iteration has no SSE to fall from
            fall = 1 - (self.root / before) ** 2
            self.log.note(Fall(fall))
            if fall < self.threshold:
                self.log.reason = "sse"
                return True
        return small_shift(Δ, old, c, 0, self.log)


def errors(Δ: Data, c: Centroids) -> list[float]:
    """The Euclidean distance from each member to its centroid, cluster by cluster."""
    return [error for cj in c for error in Δ.distances(cj.v, cj.B)]


def sse(Δ: Data, c: Centroids) -> float:
    """The sum of squared errors."""
    return fsum(error * error for error in errors(Δ, c))
