"""What the rules report while they work. Nothing here changes a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Reason = Literal["tau", "still", "sse", "cap", "library"]


class Draw(NamedTuple):
    """k-means++ chose point δ, when each point was this far from the nearest start so far."""

    δ: int
    distances: list[float]


class Refill(NamedTuple):
    """The empty cluster `taker` took point δ from the cluster `donor`."""

    δ: int
    donor: int
    taker: int


class Ball(NamedTuple):
    """Ball k-means looked at cluster j, whose members B are at distances ρ from its centroid."""

    j: int
    B: list[int]
    ρ: list[float]
    neighbours: list[tuple[float, int]]  # half the distance to each, and its index: nearest first
    rivals: list[int]  # how many of the neighbours each member was compared with
    skipped: bool  # nothing near had changed, so no member was looked at


class Recheck(NamedTuple):
    """The fast variant looked again at these members of each cluster, and at no others."""

    due: list[list[int]]


class Shift(NamedTuple):
    """Line 34: how far each centroid moved, and the mean of that."""

    moves: list[float]
    mean: float


class Fall(NamedTuple):
    """CkSSE: the share by which the SSE fell."""

    share: float


Event = Draw | Refill | Ball | Recheck | Shift | Fall


@dataclass
class Log:
    """One run's count of distances, its reason for stopping, and a listener for its events."""

    note: Callable[[Event], object] = lambda event: None
    distances: int = 0
    reason: Reason = "cap"  # until the stopping rule gives a better one
