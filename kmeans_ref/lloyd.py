"""Lloyd's algorithm, line for line as the B565 handout gives it.

    Δ     the data; δ is the row number of one point in it
    d     the distance from a point to a centroid's value
    k     how many centroids there are
    τ     the threshold: stop once the centroids move less than this, on average
    i     the iteration
    c     the k centroids of iteration i, and `old` those of iteration i − 1

The number beside a statement is its line in the pseudocode. Every variant runs this one loop.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_ref.vectors import Data, Distance, Point


@dataclass(slots=True)
class Centroid:
    """A value v, and the members B that it is the mean of, as row numbers of Δ."""

    v: Point
    B: list[int]


Centroids = list[Centroid]


class Rules(NamedTuple):
    """What the pseudocode leaves open. The choices are in `kmeans_ref/rules/`."""

    start: Callable[[Data, int], list[Point]]  # Where do the centroids start?
    nearest: Callable[[Data, Distance, Centroids], Iterable[int]]  # Who wins a tie?
    keep_k: Callable[[Data, Distance, Centroids], object]  # What if a centroid wins no point?
    stop: Callable[[Data, Centroids, Centroids, float], bool]  # When is it enough?
    Σ: Callable[[Data, list[int]], Iterable[float]]  # The members' sum, one coordinate at a time.


# fmt: off
def lloyd(Δ: Data, d: Distance, k: int, τ: float, rules: Rules, cap: int) -> Iterator[Centroids]:
    """The starting centroids, then those of each iteration. The last are the answer."""
    start, nearest, keep_k, stop, Σ = rules

    i = 0                                                       # 11
    c = []
    for v in start(Δ, k):                                       # 13
        c.append(Centroid(v, B=[]))                             # 14, 15
    yield c

    while True:                                                 # 18
        i += 1                                                  # 19
        old = c
        c = [Centroid(cj.v, B=[]) for cj in old]                # 30

        for δ, j in enumerate(nearest(Δ, d, old)):              # 21
            c[j].B.append(δ)                                    # 22
        keep_k(Δ, d, c)

        for cj in c:                                            # 24
            n = len(cj.B)                                       # 26
            if n > 0:
                cj.v = Δ.value([s / n for s in Σ(Δ, cj.B)])     # 28
        yield c

        if stop(Δ, old, c, τ) or i == cap:                      # 34
            return                                              # 35
# fmt: on
