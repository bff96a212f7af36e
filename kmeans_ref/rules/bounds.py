"""The fast variant: look at a point again only when it might have changed cluster.

A point's *lead* is how much nearer it is to its own centroid than to any other. One iteration
can shorten the lead by at most its own centroid's move plus the greatest move of another. Each
cluster adds these up on a *clock*, and each point has an *alarm*: the time on that clock at which
its lead could be gone. Until then the point certainly stays, and costs one comparison.
"""

from array import array
from collections.abc import Callable
from math import dist, inf

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.leads import lead_finder
from kmeans_ref.rules.log import Log, Recheck, Refill
from kmeans_ref.rules.nearest import nearest
from kmeans_ref.rules.sums import RunningSum
from kmeans_ref.vectors import Data, Distance

KeepK = Callable[[Data, Distance, Centroids], list[Refill]]


class Fast:
    """Three rules for the loop, which share one record of who belongs where."""

    def __init__(self, Δ: Data, k: int, keep_k: KeepK, log: Log) -> None:
        self.plain_keep_k, self.log = keep_k, log
        self.find_leads = lead_finder(Δ)
        self.last: Centroids = []
        self.labels: list[int] = []
        self.alarms = array("d", [-inf]) * len(Δ)
        self.clocks = [0.0] * k
        self.sums = [RunningSum(Δ.dimension) for _ in range(k)]

    def nearest(self, Δ: Data, d: Distance, c: Centroids) -> list[int]:
        """Line 22. Points that have lost their lead go to Ck's own rule, ties and all."""
        last, self.last = self.last, c
        if not last:
            self.labels = nearest(Δ, d, c, self.log)
            for δ, j in enumerate(self.labels):
                self.sums[j].joined.append(δ)
            return self.labels

        self.wind_clocks(Δ, last, c)
        alarms, lost = self.alarms, []
        due = [[δ for δ in cj.B if alarms[δ] <= now] for cj, now in zip(c, self.clocks)]
        self.log.note(Recheck(due))
        for points, leads, now in zip(due, self.find_leads(c, due, self.log), self.clocks):
            for δ, lead in zip(points, leads):
                alarms[δ] = now + lead
                if lead <= 0.0:
                    lost.append(δ)
        for δ, j in zip(lost, nearest(Δ, d, c, self.log, only=lost)):
            self.move(δ, j)
        return self.labels

    def wind_clocks(self, Δ: Data, last: Centroids, c: Centroids) -> None:
        """Advance each cluster's clock by the most that its members' leads can have shrunk."""
        moves = [dist(before.v, after.v) for before, after in zip(last, c)]
        self.log.distances += len(c)
        *_, second, greatest = sorted([0.0, *moves])  # the 0 is for k = 1
        for j, own in enumerate(moves):
            other = second if own == greatest else greatest
            self.clocks[j] = Δ.up(self.clocks[j] + own + other)

    def keep_k(self, Δ: Data, d: Distance, c: Centroids) -> None:
        """Ck's rule, with its moves entered in the record."""
        for refill in self.plain_keep_k(Δ, d, c):
            self.move(refill.δ, refill.taker)

    def Σ(self, Δ: Data, B: list[int]) -> list[float]:
        """Line 28's sum, from the running sum of the cluster that B is."""
        return self.sums[self.labels[B[0]]].total(Δ)

    def move(self, δ: int, j: int) -> None:
        """Record that point δ now belongs to cluster j, by a lead not yet known."""
        self.sums[self.labels[δ]].left.append(δ)
        self.sums[j].joined.append(δ)
        self.labels[δ], self.alarms[δ] = j, -inf
