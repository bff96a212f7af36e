"""Ball k-means (Xia and others, 2020): line 22 without the comparisons that cannot matter.

A cluster is a ball around its centroid. Let ρ be a member's distance from that centroid, and h
half the distance to another. By the triangle inequality the other can win only if h ≤ ρ. So:

    radius       the greatest ρ in the cluster
    neighbours   the centroids with h ≤ radius, nearest first: h₁ ≤ h₂ ≤ …
    stable area  members with ρ < h₁, which stay without a comparison
    annulus m    members with hₘ ≤ ρ < hₘ₊₁, compared with the m nearest neighbours only

Each boundary errs towards comparing, so that ties and rounding end exactly as they do in Ck.
"""

from bisect import bisect_right
from itertools import compress
from math import dist

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Ball, Log
from kmeans_ref.rules.nearest import nearest
from kmeans_ref.vectors import Data, Distance


class BallNearest:
    """The `nearest` rule of Ck-ball. It remembers the last pass in order to skip work."""

    def __init__(self, k: int, log: Log) -> None:
        self.log = log
        self.last: Centroids = []
        self.labels: list[int] = []
        self.ρ: list[list[float]] = [[] for _ in range(k)]
        self.apart = [[0.0] * k for _ in range(k)]  # at most the distance between two centroids

    def __call__(self, Δ: Data, d: Distance, c: Centroids) -> list[int]:
        last, self.last = self.last, c
        if not last:  # there are no balls before the first assignment
            self.labels = nearest(Δ, d, c, self.log)
            return self.labels

        moves = [dist(before.v, after.v) for before, after in zip(last, c)]
        self.log.distances += len(c)
        for j, cj in enumerate(c):
            if not cj.B:
                continue
            refilled = self.labels[cj.B[0]] != j  # then its one member came from elsewhere
            changed = moves[j] > 0 or refilled or cj.B != last[j].B
            if refilled:
                self.labels[cj.B[0]] = j
            if changed:
                self.ρ[j] = list(Δ.distances(cj.v, cj.B, d))
                self.log.distances += len(cj.B)
            neighbours = self.neighbours(Δ, c, j, moves)
            # The cluster skip: if nothing near has moved, the last pass's answer stands.
            skipped = not changed and not any(moves[other] for _, other in neighbours)
            rivals = [] if skipped else self.assign(Δ, d, c, j, neighbours)
            self.log.note(Ball(j, cj.B, self.ρ[j], neighbours, rivals, skipped))
        return self.labels

    def neighbours(
        self, Δ: Data, c: Centroids, j: int, moves: list[float]
    ) -> list[tuple[float, int]]:
        """(h, index) for each centroid that could win a member of cluster j, nearest first."""
        reach, apart = 2 * Δ.up(max(self.ρ[j])), self.apart[j]
        found = []
        for other in range(len(c)):
            # The pair skip: centroids that were far apart and have moved little still are.
            apart[other] = Δ.down(apart[other]) - Δ.up(moves[j] + moves[other])
            if other != j and apart[other] <= reach:
                apart[other] = dist(c[j].v, c[other].v)
                self.log.distances += 1
                if apart[other] <= reach:
                    found.append((apart[other] / 2, other))
        return sorted(found)

    def assign(
        self, Δ: Data, d: Distance, c: Centroids, j: int, neighbours: list[tuple[float, int]]
    ) -> list[int]:
        """Label the members of cluster j, and return how many neighbours each was compared with."""
        rings = [Δ.down(h) for h, _ in neighbours]
        annuli = [bisect_right(rings, ρ) for ρ in self.ρ[j]]  # 0 is the stable area
        others = [(other, c[other].v) for _, other in neighbours]
        points, labels = Δ.points, self.labels
        for δ, least, m in compress(zip(c[j].B, self.ρ[j], annuli), annuli):
            x, winner = points[δ], j
            for other, v in others[:m]:
                distance = d(x, v)
                if distance < least or (distance == least and other < winner):
                    least, winner = distance, other
            labels[δ] = winner
        self.log.distances += sum(annuli)
        return annuli
