"""Dense data: every point is a tuple of floats."""

from array import array
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, starmap
from math import dist, isfinite
from numbers import Number
from os import PathLike
from struct import Struct
from typing import Any

from kmeans_ref.vectors import Data, Point, picker


class Dense(Data):
    """Points of equal length with finite coordinates. `as_points` checks a user's for that."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self.dimension = len(points[0])
        self.euclidean = dist
        diameter = 2 * max(self.distances(points[0]))  # no two points are farther apart
        greatest = max(diameter * diameter, *map(abs, points[0]))
        if not isfinite(4 * len(points) * greatest):
            raise ValueError(
                "the values are so large that a sum or the SSE would overflow: "
                "divide them by a constant first"
            )
        self.rounding = 1e-12 * diameter + 1e-300

    def columns(self, B: Sequence[int]) -> Iterable[tuple[int, Sequence[float]]]:
        flat = array("d", b"".join(picker(B)(self._packed)))  # the members, end to end
        return ((t, flat[t :: self.dimension]) for t in range(self.dimension))

    @cached_property
    def _packed(self) -> list[bytes]:
        """Each point in one piece. A tuple's floats lie apart in memory, and are slow to gather."""
        return list(starmap(Struct(f"{self.dimension}d").pack, self.points))

    def value(self, coordinates: Iterable[float]) -> Point:
        return tuple(coordinates)

    def value_at(self, δ: int) -> Point:
        point: Point = self.points[δ]
        return point

    def subset(self, B: Sequence[int]) -> "Dense":
        return Dense([self.points[δ] for δ in B])


def as_points(rows: Any, name: str = "data") -> list[Point]:
    """Any sequence of number sequences as tuples of floats. A bare number is a 1-D point."""
    if hasattr(rows, "to_numpy"):  # iterating over a data frame would give its column names
        rows = rows.to_numpy()
    if hasattr(rows, "tolist"):
        rows = rows.tolist()
    if isinstance(rows, str | PathLike) and name == "data":
        raise ValueError("data must be a sequence of points. To read a file, pass load(NAME)")
    if isinstance(rows, str | bytes | Mapping | Set) or not isinstance(rows, Iterable):
        raise ValueError(f"{name} must be a sequence of points, such as [(2, 5), (1, 5)]")
    rows = list(rows)
    if not rows:
        raise ValueError(f"{name} has no rows")

    points = _quickly(rows) or [_point(row, f"{name} row {δ}") for δ, row in enumerate(rows)]
    if len(set(map(len, points))) > 1:
        δ = next(δ for δ, point in enumerate(points) if len(point) != len(points[0]))
        raise ValueError(
            f"{name} row {δ} has length {len(points[δ])}, but row 0 has length {len(points[0])}"
        )
    return points


def _quickly(rows: list[Any]) -> list[Point] | None:
    """Lists or tuples of finite numbers, checked in bulk. None if a row needs a closer look."""
    if not set(map(type, rows)) <= {tuple, list} or not all(rows):
        return None
    try:
        total = sum(chain.from_iterable(rows))
        if type(total) not in (int, float) or not isfinite(total):
            return None
        if set(map(type, chain.from_iterable(rows))) == {float}:
            return list(map(tuple, rows))
        return [tuple(map(float, row)) for row in rows]
    except (TypeError, OverflowError):
        return None


def _point(row: Any, name: str) -> Point:
    try:
        if isinstance(row, bytes | bytearray | Mapping | Set):
            raise TypeError
        coordinates: Any = [row] if isinstance(row, Number) else iter(row)
        point: Point = tuple(array("d", coordinates))  # unlike float(), it refuses text
    except (TypeError, OverflowError):
        hint = ". tfidf() turns texts into points" if isinstance(row, str) else ""
        raise ValueError(f"{name} is not a sequence of real numbers: {row!r:.60}{hint}") from None
    if not point:
        raise ValueError(f"{name} is empty")
    if not all(map(isfinite, point)):
        raise ValueError(f"{name} holds a value that is not finite: {row!r:.60}")
    return point
