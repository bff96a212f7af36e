"""One real run with all that happened in it, for the trace and the replay to show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from kmeans_ref.lloyd import Centroids
from kmeans_ref.rules.log import Draw, Event, Fall, Log, Shift
from kmeans_ref.rules.stopping import sse
from kmeans_ref.run import Run, Settings
from kmeans_ref.vectors import Data

E = TypeVar("E")


@dataclass
class Step:
    """Iteration i, which turned the centroids `old` into `c`."""

    i: int
    old: Centroids
    c: Centroids
    sse: float
    events: list[Event] = field(default_factory=list)

    def all(self, kind: type[E]) -> list[E]:
        """This iteration's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


class Recording:
    """It runs the loop and listens."""

    def __init__(self, Δ: Data, settings: Settings) -> None:
        self.Δ, self.settings = Δ, settings
        self.steps: list[Step] = []
        self._heard: list[Event] = []
        self.run = Run(Δ, settings, Log(note=self._note))
        self.result = self.run.finish(self._watch)

    def _note(self, event: Event) -> None:
        # Line 34 comes after the loop has shown its centroids; everything else comes before.
        (self.steps[-1].events if isinstance(event, Shift | Fall) else self._heard).append(event)

    def _watch(self, i: int, c: Centroids) -> None:
        heard, self._heard = self._heard, []
        if i == 0:
            self.start = c
            self.draws = [event for event in heard if isinstance(event, Draw)]
        else:
            old = self.steps[-1].c if self.steps else self.start
            self.steps.append(Step(i, old, c, sse(self.Δ, c), heard))

    def table(self, c: Centroids) -> Iterator[tuple[float, ...]]:
        """For each point, its distance to each of these centroids."""
        return zip(*[self.Δ.distances(cj.v, d=self.run.d) for cj in c])

    def ties(self, step: Step) -> dict[int, list[int]]:
        """Each point that had more than one nearest centroid, and those centroids."""
        return {
            δ: [j for j, distance in enumerate(row) if distance == least]
            for δ, row in enumerate(self.table(step.old))
            if row.count(least := min(row)) > 1
        }
