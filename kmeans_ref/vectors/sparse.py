"""Sparse data: TF-IDF rows, which use a few dozen of many thousand terms."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, MutableSequence, Sequence
from functools import cached_property
from math import fsum, hypot, sqrt
from operator import mul
from typing import Any

from kmeans_ref.vectors import Data, Point, picker


class Row:
    """A document's terms and their weights: a vector of length 1, or 0 if it has no term."""

    __slots__ = ("pick", "terms", "weights")

    def __init__(self, terms: tuple[int, ...], weights: Iterable[float]) -> None:
        self.terms = terms
        self.weights = array("d", weights)
        self.pick = picker(terms)

    def __eq__(self, other: object) -> bool:
        """Whether the rows are one point, as "cat dog" and "dog cat dog cat" are."""
        return isinstance(other, Row) and (self.terms, self._key()) == (other.terms, other._key())

    def __hash__(self) -> int:
        return hash(self.terms)

    def _key(self) -> list[float]:
        return [round(weight, 9) for weight in self.weights]


class Value(Point):
    """A centroid's value, which remembers its squared length."""

    @cached_property
    def square(self) -> float:
        # A row that shares no term with two starting rows is equally far from both.
        # Rounded, both lengths are exactly 1, so the tie rule decides and noise does not.
        return round(hypot(*self) ** 2, 14)


def euclidean(x: Row, v: Any) -> float:
    """‖x − v‖ as √(‖x‖² + ‖v‖² − 2 x·v), which reads v only at the terms of x."""
    square = (1 if x.terms else 0) + v.square - 2 * fsum(map(mul, x.weights, x.pick(v)))
    return sqrt(square) if square > 0 else 0.0


class Sparse(Data):
    """Rows of non-negative weights, over a vocabulary of terms."""

    points: Sequence[Row]
    rounding = 1e-6  # a square that is out by 1e-14 has a root that can be out by 1e-7

    def __init__(self, rows: Sequence[Row], vocabulary: list[str]) -> None:
        self.points = rows
        self.vocabulary = vocabulary
        self.dimension = len(vocabulary)
        self.euclidean = euclidean

    def columns(self, B: Sequence[int]) -> Iterable[tuple[int, Sequence[float]]]:
        # Lists are quicker, but on millions of rows they would take gigabytes more than arrays.
        columns: dict[int, MutableSequence[float]]
        columns = defaultdict(list if len(B) < 100_000 else lambda: array("d"))
        for row in map(self.points.__getitem__, B):
            for t, weight in zip(row.terms, row.weights):
                columns[t].append(weight)
        return columns.items()

    def value(self, coordinates: Iterable[float]) -> Point:
        return Value(coordinates)

    def value_at(self, δ: int) -> Point:
        return Value(self.sum([δ]))

    def subset(self, B: Sequence[int]) -> "Sparse":
        return Sparse([self.points[δ] for δ in B], self.vocabulary)
