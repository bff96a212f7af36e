"""`kmeans()`: check the inputs, choose the rules, and run the loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import dist, inf, isfinite
from numbers import Integral, Real
from random import Random
from typing import Any

from kmeans_ref.lloyd import Centroids, Rules, lloyd
from kmeans_ref.result import Result
from kmeans_ref.rules.ball import BallNearest
from kmeans_ref.rules.bounds import Fast
from kmeans_ref.rules.empty import EMPTY_RULES
from kmeans_ref.rules.log import Log
from kmeans_ref.rules.nearest import nearest
from kmeans_ref.rules.seeding import SEEDINGS
from kmeans_ref.rules.stopping import SmallFall, small_shift, sse
from kmeans_ref.vectors import Data, Distance, Point, manhattan
from kmeans_ref.vectors.dense import Dense, as_points

ALGORITHMS = {"lloyd": "Ck", "sse": "CkSSE", "plusplus": "Ck++", "ball": "Ckball", "fast": "fast"}
DISTANCES: dict[str, Distance] = {"euclidean": dist, "manhattan": manhattan}
MAX_ITERATIONS = 1000
SSE_THRESHOLD = 1e-4

Watcher = Callable[[int, Centroids], object]


def kmeans(
    data: Any,
    k: int | None = None,
    tau: float | None = None,
    start: Any = None,
    *,
    d: str | Distance = "euclidean",
    algorithm: str = "lloyd",
    seed: int | None = None,
    max_iterations: int = MAX_ITERATIONS,
    empty: str = "farthest",
    sse_threshold: float = SSE_THRESHOLD,
    watch: Watcher | None = None,
) -> Result:
    """Cluster `data`, a sequence of number sequences or what `load()` or `tfidf()` gave.

    k               how many centroids; with a list for `start`, its length by default
    tau             stop when the mean shift is below it; by default, when nothing moves
    start           k values, or a way to choose them: "box", "rows", "plusplus" or "greedy"
    d               "euclidean", "manhattan", or a function of a point and a centroid's value
    algorithm       "lloyd" (Ck), "sse" (CkSSE), "plusplus" (Ck++), "ball" (Ckball) or "fast"
    seed            the same seed always gives the same result; 0 by default
    max_iterations  the cap
    empty           an empty cluster takes the "farthest" point, or its centroid may "stay"
    sse_threshold   CkSSE ignores tau, and stops when the SSE falls by less than this share
    watch           called with (i, centroids) at the start and after each iteration

    Bad input raises ValueError.

    >>> kmeans([(2, 5), (1, 5), (22, 55), (42, 12), (15, 16)], tau=10, start=[(16, 19), (2, 5)])
    k = 2, SSE = 1521.83, stopped after 1 iteration: the mean shift fell below τ
      0: v = (26.3333, 27.6667), B = {2, 3, 4}, n = 3
      1: v = (1.5, 5), B = {0, 1}, n = 2
    """
    settings = Settings(k, tau, start, d, algorithm, seed, max_iterations, empty, sse_threshold)
    return Run(as_data(data), settings).finish(watch)


def as_data(data: Any) -> Data:
    """Δ, from whatever the user brought."""
    for Δ in (data, getattr(data, "__dict__", {}).get("data")):  # itself, or a dataset's
        if isinstance(Δ, Data):
            return Δ
    return Dense(as_points(data))


@dataclass(frozen=True)
class Settings:
    """The arguments of `kmeans()`, as given."""

    k: int | None = None
    tau: float | None = None
    start: Any = None
    d: str | Distance = "euclidean"
    algorithm: str = "lloyd"
    seed: int | None = None
    max_iterations: int = MAX_ITERATIONS
    empty: str = "farthest"
    sse_threshold: float = SSE_THRESHOLD


class Run:
    """One run of the loop, with its inputs checked and its rules chosen."""

    def __init__(self, Δ: Data, settings: Settings, log: Log | None = None) -> None:
        self.Δ, self.settings, self.log = Δ, settings, log or Log()
        one_of(ALGORITHMS, settings.algorithm, "algorithm")
        self.d = _distance(Δ, settings)
        self.start = _start(Δ, settings)
        self.k = _k(Δ, settings.k, self.start)
        self.τ = _not_negative(0 if settings.tau is None else settings.tau, "tau")
        self.cap = whole(settings.max_iterations, "max_iterations", least=1)

    def rules(self) -> Rules:
        """Ck's rules, with the one that this variant replaces."""
        settings, log = self.settings, self.log
        keep_k = partial(one_of(EMPTY_RULES, settings.empty, "empty"), log=log)
        ck = Rules(
            start=self.starting_values,
            nearest=partial(nearest, log=log),
            keep_k=keep_k,
            stop=partial(small_shift, log=log),
            Σ=Data.sum,
        )
        match settings.algorithm:
            case "sse":
                threshold = _not_negative(settings.sse_threshold, "sse_threshold")
                return ck._replace(stop=SmallFall(threshold, log))
            case "ball":
                return ck._replace(nearest=BallNearest(self.k, log))
            case "fast":
                fast = Fast(self.Δ, self.k, keep_k, log)
                return ck._replace(nearest=fast.nearest, keep_k=fast.keep_k, Σ=fast.Σ)
        return ck  # Ck++ differs only in `start`

    def starting_values(self, Δ: Data, k: int) -> list[Point]:
        """Those that were given, or else those of the seeding that was named."""
        if not isinstance(self.start, str):
            return self.start
        return SEEDINGS[self.start](Δ, k, seeded(self.settings.seed), self.log)

    def __iter__(self) -> Iterator[Centroids]:
        return lloyd(self.Δ, self.d, self.k, self.τ, self.rules(), self.cap)

    def finish(self, watch: Watcher | None = None) -> Result:
        """Run to the end."""
        for i, c in enumerate(self):
            if watch:
                watch(i, c)
        return Result(c, sse(self.Δ, c), i, self.log.reason, self.log.distances)


def _distance(Δ: Data, settings: Settings) -> Distance:
    d = settings.d if callable(settings.d) else one_of(DISTANCES, settings.d, "d")
    if d is dist:
        return Δ.euclidean
    if settings.algorithm in ("ball", "fast"):
        raise ValueError(f"{settings.algorithm} skips comparisons only for Euclidean d: use lloyd")
    if not isinstance(Δ, Dense):
        raise ValueError("text rows can be clustered only with Euclidean d")
    if d is manhattan:
        return d

    def checked(x: Point, v: Point) -> float:  # min() would quietly mishandle a NaN
        return _not_negative(d(x, v), "a distance from d")

    return checked


def _start(Δ: Data, settings: Settings) -> str | list[Point]:
    if settings.start is None:
        if settings.algorithm == "plusplus":
            return "plusplus"
        return "box" if isinstance(Δ, Dense) else "rows"
    if isinstance(settings.start, str):
        one_of(SEEDINGS, settings.start, "start")
        return settings.start
    values = as_points(settings.start, "start")
    if len(values[0]) != Δ.dimension:
        raise ValueError(f"start has dimension {len(values[0])}, but the data has {Δ.dimension}")
    reach = max(dist(v, Δ.value_at(0)) for v in values)
    if not isfinite(4 * len(values) * reach * reach):
        raise ValueError("start is so far from the data that a distance would overflow")
    return [Δ.value(v) for v in values]


def _k(Δ: Data, k: int | None, start: str | list[Point]) -> int:
    if k is None and isinstance(start, str):
        raise ValueError("give k, the number of centroids, or a list of starting values")
    k = checked_k(Δ, len(start) if k is None else k)
    if not isinstance(start, str) and len(start) != k:
        raise ValueError(f"k is {k} but start has {len(start)} values")
    return k


def checked_k(Δ: Data, k: int | None) -> int:
    """k, if Δ has enough different points for it."""
    k = whole(k, "k", least=1)
    if (distinct := Δ.count_distinct(enough=k)) < k:
        points = "is 1 distinct point" if distinct == 1 else f"are {distinct} distinct points"
        raise ValueError(f"k is {k} but there {points}")
    return k


def seeded(seed: int | None) -> Random:
    """The random numbers for this seed."""
    return Random(whole(0 if seed is None else seed, "seed", least=0))


def seeds_from(seed: int | None, runs: int) -> range:
    """One seed for each run."""
    first = whole(seed or 0, "seed", least=0)
    return range(first, first + whole(runs, "runs", least=1))


def whole(value: Any, name: str, least: int) -> int:
    """`value` as an int, if it is a whole number no less than `least`."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)


def _not_negative(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}")
    return float(value)


def one_of(choices: dict[str, Any], name: Any, what: str) -> Any:
    """The choice with this name."""
    if not isinstance(name, str) or name not in choices:
        raise ValueError(f"{what} must be one of {', '.join(choices)}, not {name!r}")
    return choices[name]
