"""For the fast variant: by how much, at least, points are nearest to their own centroid."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from math import dist, inf, sqrt
from operator import mul, sub
from typing import Any

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Log
from kmeans_ref.vectors import Data, picker
from kmeans_ref.vectors.sparse import Sparse

Due = list[list[int]]  # for each cluster, the members to measure
Leads = Iterator[Iterable[float]]  # for each cluster, those members' leads


def lead_finder(Δ: Data) -> Callable[[Centroids, Due, Log], Leads]:
    """The quickest way to find leads in this kind of data."""
    return PackedLeads(Δ) if isinstance(Δ, Sparse) else partial(measured_leads, Δ)


def measured_leads(Δ: Data, c: Centroids, due: Due, log: Log) -> Leads:
    """Measure to the centroids nearby. The triangle inequality answers for the rest."""
    for cj, members in zip(c, due):
        if not members:
            yield []
            continue
        points = picker(members)(Δ.points)
        own = list(map(Δ.euclidean, points, repeat(cj.v)))
        radius = max(own)
        # No member is nearer to another centroid than cj is, less the radius.
        bounds = [(Δ.down(dist(cj.v, other.v)) - radius, other.v) for other in c if other is not cj]
        nearby = [v for bound, v in bounds if bound <= radius]
        beyond = min((bound for bound, _ in bounds if bound > radius), default=inf)
        to_nearby = [map(Δ.euclidean, points, repeat(v)) for v in nearby]
        log.distances += len(bounds) + len(points) * (1 + len(nearby))
        yield map(sub, lowest(to_nearby, beyond), own)


def lowest(columns: Sequence[Iterable[float]], ceiling: float = inf) -> Iterable[float]:
    """Row by row, the least of the columns and the ceiling."""
    if ceiling < inf or not columns:
        columns = [*columns, repeat(ceiling)]
    return map(min, *columns) if len(columns) > 1 else columns[0]


BITS = 28  # of each weight, in fixed point
LANE = 2 * BITS + 1  # room for a dot product, which is at most 1
ONE = float(1 << BITS)


class PackedLeads:
    """All k dot products of a sparse row in one pass.

    Python's integers have no size limit. So each term's k centroid weights are written side by
    side in one integer, and one multiplication serves all k. Weights are rounded down, so a dot
    product comes out a little low and a squared distance too high, by less than `doubt`.
    """

    def __init__(self, Δ: Sparse) -> None:
        self.Δ = Δ
        self.weights = [array("i", [int(w * ONE) for w in row.weights]) for row in Δ.points]
        # Over m terms, the weights of x or v sum to at most √m. So x·v loses at most 2√m / ONE,
        # and a squared distance gains twice that. The 5 leaves room for rounding.
        self.doubt = 5 * sqrt(max(map(len, self.weights))) / ONE

    def __call__(self, c: Centroids, due: Due, log: Log) -> Leads:
        if not all(cj.B for cj in c):  # a value that is no mean of rows might not fit a lane
            yield from measured_leads(self.Δ, c, due, log)
            return
        table = [0] * self.Δ.dimension
        for cj in reversed(c):
            table = [packed << LANE | int(w * ONE) for packed, w in zip(table, cj.v)]
        rows, weights, doubt = self.Δ.points, self.weights, self.doubt
        for j, members in enumerate(due):
            log.distances += len(members) * len(c)
            dots = [sum(map(mul, weights[δ], rows[δ].pick(table))) for δ in members]
            squares = [_squares(dots, lane, cj.v) for lane, cj in enumerate(c)]
            own = squares.pop(j)
            yield [
                sqrt(other - doubt) - sqrt(mine + doubt) if other > doubt else 0.0
                for mine, other in zip(own, lowest(squares))
            ]


def _squares(dots: list[int], lane: int, v: Any) -> list[float]:
    """‖x‖² + ‖v‖² − 2 x·v for each row x, with x·v read from this lane."""
    shift, mask, twice, lengths = lane * LANE, (1 << LANE) - 1, 2 / ONE**2, 1 + v.square
    return [lengths - twice * (packed >> shift & mask) for packed in dots]
