"""Line 28 for the fast variant: add and subtract only the points that changed cluster."""

from collections import defaultdict
from math import fsum
from operator import neg

from kmeans_ref.vectors import Data


class RunningSum:
    """One cluster's sum, to the last bit what `Data.sum` would give for its members.

    A running float would drift. So each coordinate keeps a short list of floats whose exact sum
    is the members' exact sum, and `fsum` rounds that once.
    """

    def __init__(self, dimension: int) -> None:
        self.joined: list[int] = []
        self.left: list[int] = []
        self.parts: defaultdict[int, list[float]] = defaultdict(list)
        self.rounded = [0.0] * dimension

    def total(self, Δ: Data) -> list[float]:
        """The sum, now that `joined` have joined and `left` have left."""
        parts, touched = self.parts, []
        for t, column in Δ.columns(self.joined):
            parts[t] += column
            touched.append(t)
        for t, column in Δ.columns(self.left):
            parts[t] += map(neg, column)
            touched.append(t)
        self.joined, self.left = [], []

        for t in set(touched):
            if len(parts[t]) > 16:
                parts[t] = condense(parts[t])
            self.rounded[t] = fsum(parts[t])
        return self.rounded


def condense(values: list[float]) -> list[float]:
    """A few floats with exactly the sum of these: the rounded sum, what that lost, and so on."""
    parts = []
    while rest := fsum(values):
        parts.append(rest)
        values.append(-rest)
    return parts
