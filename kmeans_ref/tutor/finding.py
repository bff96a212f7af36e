"""What a check reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong. `cause` is given only if that mistake yields this very answer."""

    where: str  # a function's name, or a line of the worksheet
    problem: str
    input: str | None = None
    iteration: int | None = None
    expected: str | None = None
    actual: str | None = None
    line: int | None = None  # of the pseudocode
    cause: str | None = None
    worksheet_line: int | None = None


@dataclass
class Verdict:
    """All that was found in one file."""

    file: str
    passed: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)  # the free choices that were seen

    @property
    def correct(self) -> bool:
        return not self.findings


def shown(point: Sequence[float]) -> str:
    """A point to six digits: (2, 5), or in one dimension just 2."""
    inside = ", ".join(f"{x + 0.0:.6g}" for x in point)
    return inside if len(point) == 1 else f"({inside})"


def all_shown(points: Iterable[Sequence[float]]) -> str:
    return ", ".join(map(shown, points)) or "none"
