"""Δ, the data. Dense points and sparse rows differ only in how they are measured and summed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from math import fsum
from operator import itemgetter, sub
from typing import Any

Point = tuple[float, ...]
Distance = Callable[[Any, Point], float]  # from a point of Δ, dense or sparse, to a value


def manhattan(x: Point, v: Point) -> float:
    """The distance along the axes."""
    return fsum(map(abs, map(sub, x, v)))


def picker(places: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """A quick function from any sequence to its items at these places."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))  # still a sequence


class Data(ABC):
    """The points to cluster. Whatever their form, a centroid's value is a tuple of floats."""

    points: Sequence[Any]
    dimension: int
    euclidean: Distance
    rounding: float  # more than rounding can put a Euclidean distance out by

    @abstractmethod
    def columns(self, B: Sequence[int]) -> Iterable[tuple[int, Sequence[float]]]:
        """Each coordinate's index, with the members' values in it. Zeros may be left out."""

    @abstractmethod
    def value(self, coordinates: Iterable[float]) -> Point:
        """These coordinates as a centroid's value."""

    @abstractmethod
    def value_at(self, δ: int) -> Point:
        """The value of a centroid placed on point δ."""

    @abstractmethod
    def subset(self, B: Sequence[int]) -> "Data":
        """These points alone."""

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def box(self) -> list[tuple[float, float]]:
        """The least and the greatest value of each coordinate."""
        box = [(0.0, 0.0)] * self.dimension
        for t, column in self.columns(range(len(self))):
            values = column if len(column) == len(self) else [*column, 0.0]
            box[t] = (min(values), max(values))
        return box

    @property
    def spread(self) -> float:
        """The longest side of the box."""
        return max(high - low for low, high in self.box)

    def sum(self, B: Sequence[int]) -> list[float]:
        """The members' sum. `fsum` is exact up to one last rounding, so order cannot matter."""
        total = [0.0] * self.dimension
        for t, column in self.columns(B):
            total[t] = fsum(column)
        return total

    def distances(
        self, v: Point, B: Iterable[int] | None = None, d: Distance | None = None
    ) -> Iterator[float]:
        """How far each member of B (or of all Δ) is from v: by d, or else Euclidean."""
        points = self.points if B is None else map(self.points.__getitem__, B)
        return map(d or self.euclidean, points, repeat(v))

    def count_distinct(self, enough: int) -> int:
        """How many different points there are, counting no further than `enough`."""
        seen = set()
        for point in self.points:
            seen.add(point)
            if len(seen) == enough:
                break
        return len(seen)

    def up(self, distance: float) -> float:
        """A little more than `distance`, so that rounding cannot spoil an upper bound."""
        return distance * (1 + 1e-9) + self.rounding

    def down(self, distance: float) -> float:
        """A little less than `distance`, so that rounding cannot spoil a lower bound."""
        return distance * (1 - 1e-9) - self.rounding
