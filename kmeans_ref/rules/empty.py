"""Keeping k centroids: line 28 would divide by zero for one that won no point."""

from heapq import nsmallest

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Log, Refill
from kmeans_ref.vectors import Data, Distance


def farthest(Δ: Data, d: Distance, c: Centroids, log: Log) -> list[Refill]:
    """Each empty cluster takes the point farthest from its centroid, of those that can be spared.

    Of equally far points, the earliest row goes.
    """
    empty = [j for j, cj in enumerate(c) if not cj.B]
    if not empty:
        return []
    log.distances += len(Δ)
    members = (
        (-distance, δ, j)
        for j, cj in enumerate(c)
        for δ, distance in zip(cj.B, Δ.distances(cj.v, cj.B, d))
    )
    farthest_first = nsmallest(len(c), members)  # enough: each cluster holds back only one
    # A generator, so that each donor's size is tested after the refills before it.
    spare = ((δ, donor) for _, δ, donor in farthest_first if len(c[donor].B) > 1)
    refills = []
    for taker, (δ, donor) in zip(empty, spare):
        c[donor].B.remove(δ)
        c[taker].B.append(δ)
        refills.append(Refill(δ, donor, taker))
        log.note(refills[-1])
    return refills


def stay(Δ: Data, d: Distance, c: Centroids, log: Log) -> list[Refill]:
    """An empty cluster keeps its value, and may win points later."""
    return []


EMPTY_RULES = {"farthest": farthest, "stay": stay}
