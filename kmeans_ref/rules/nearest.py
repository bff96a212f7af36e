"""Line 22: which centroid a point joins."""

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Log
from kmeans_ref.vectors import Data, Distance


def nearest(
    Δ: Data, d: Distance, c: Centroids, log: Log, only: list[int] | None = None
) -> list[int]:
    """For each point, the index of the nearest centroid. In a tie the lowest index wins."""
    table = zip(*[Δ.distances(cj.v, only, d) for cj in c])  # a row of k distances for each point
    labels = [row.index(min(row)) for row in table]  # index() finds the first of equals
    log.distances += len(labels) * len(c)
    return labels
