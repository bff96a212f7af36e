"""Line 14: where the k centroids start."""

from collections.abc import Callable, Iterable
from math import hypot
from math import log as ln
from random import Random

from kmeans_ref.rules.log import Draw, Log
from kmeans_ref.vectors import Data, Point


def box(Δ: Data, k: int, rng: Random, log: Log) -> list[Point]:
    """random(Dom(Δ)): k different values, uniform in the data's bounding box."""
    values: list[Point] = []
    while len(values) < k:
        v = Δ.value(rng.uniform(low, high) for low, high in Δ.box)
        if v not in values:
            values.append(v)
    return values


def rows(Δ: Data, k: int, rng: Random, log: Log) -> list[Point]:
    """k different points of Δ. Text starts so, as its box is nearly all empty space."""
    chosen: dict[object, int] = {}
    while len(chosen) < k:
        δ = rng.randrange(len(Δ))
        chosen[Δ.points[δ]] = δ
    return [Δ.value_at(δ) for δ in chosen.values()]


def plusplus(Δ: Data, k: int, rng: Random, log: Log, tries: int = 1) -> list[Point]:
    """k-means++: one point at random, then each next with probability proportional to D²."""
    δ = rng.randrange(len(Δ))
    log.note(Draw(δ, []))
    values = [Δ.value_at(δ)]
    D = list(Δ.distances(values[0]))  # from each point to the nearest start so far
    while len(values) < k:
        δ, closer_D = best_of(draw(D, tries, rng), Δ, D)
        log.note(Draw(δ, D))
        values.append(Δ.value_at(δ))
        D = closer_D
    log.distances += len(Δ) * (1 + tries * (k - 1))
    return values


def greedy(Δ: Data, k: int, rng: Random, log: Log) -> list[Point]:
    """k-means++ that draws 2 + ⌊ln k⌋ points each time and keeps the best of them."""
    return plusplus(Δ, k, rng, log, tries=2 + int(ln(k)))


def best_of(drawn: list[int], Δ: Data, D: list[float]) -> tuple[int, list[float]]:
    """The drawn point that would leave the least SSE, and the D that it would leave."""
    options = [(δ, closer(D, Δ.distances(Δ.value_at(δ)))) for δ in drawn]
    root = hypot(*D) or 1
    # Rounded, so that noise in the last digit cannot choose between equally good points.
    return min(options, key=lambda option: round(hypot(*option[1]) / root, 9))


def draw(D: list[float], count: int, rng: Random) -> list[int]:
    """Row numbers, each drawn with probability D² / ΣD²."""
    return rng.choices(range(len(D)), weights=chances(D), k=count)


def chances(D: list[float]) -> list[float]:
    """D² / ΣD², dividing first so that tiny distances do not square to 0."""
    root = hypot(*D)
    return [(distance / root) ** 2 for distance in D] if root else [1 / len(D)] * len(D)


def closer(D: list[float], to_another: Iterable[float]) -> list[float]:
    """D, once there is one more centroid at these distances."""
    return [new if new < old else old for old, new in zip(D, to_another)]


Seeding = Callable[[Data, int, Random, Log], list[Point]]
SEEDINGS: dict[str, Seeding] = {"box": box, "rows": rows, "plusplus": plusplus, "greedy": greedy}
