"""The trace's extra lines for k-means++, ball k-means and the fast variant."""

from collections.abc import Iterator
from math import fsum

from kmeans_ref.render import digits
from kmeans_ref.render.notation import Notation, centroid, shortened
from kmeans_ref.rules.log import Ball, Draw, Recheck
from kmeans_ref.rules.seeding import chances
from kmeans_ref.words import counted, listed


def draw_lines(write: Notation, draw: Draw, greedy: bool) -> Iterator[str]:
    """The weights and probabilities of one draw."""
    δ, D = draw
    if not D:
        yield f"draw {write.point(δ)}, with probability 1/{len(write.Δ)} like every point"
        return
    weights, p = [x * x for x in D], chances(D)
    shown = shortened(weights, write.distance, ", ")
    total = f"ΣD² {write.equals(fsum(weights))} {write.distance(fsum(weights))}"
    yield f"weights D² {write.equals(*weights)} {shown}; {total}"
    shown = shortened(p, lambda chance: digits.rounded(chance, 3), ", ")
    yield f"probabilities D²/ΣD² {digits.sign(p, 3)} {shown}"
    chance = f"{digits.sign([p[δ]], 3)} {digits.rounded(p[δ], 3)}"
    yield f"{'best of several draws:' if greedy else 'draw'} {write.point(δ)}, with p {chance}"


def ball_lines(write: Notation, ball: Ball) -> Iterator[str]:
    """Which members of one ball were spared which comparisons."""
    name, neighbours = centroid(ball.j), [centroid(j) for _, j in ball.neighbours]
    if ball.skipped:
        yield f"ball {name}: nothing near it has changed, so it is skipped whole"
        return
    halves = [
        f"{centroid(j)} (h {write.equals(h)} {write.distance(h)})" for h, j in ball.neighbours
    ]
    radius = f"{write.equals(max(ball.ρ))} {write.distance(max(ball.ρ))}"
    yield f"ball {name}: radius {radius}; neighbours: {listed(halves) or 'none'}"
    for m in sorted(set(ball.rivals)):
        members = write.members([δ for δ, rivals in zip(ball.B, ball.rivals) if rivals == m])
        if m == 0:
            yield f"stable area of {name}: {members} spared every comparison"
        else:
            yield f"annulus {m} of {name}: {members} compared only with {listed(neighbours[:m])}"


def recheck_line(write: Notation, recheck: Recheck) -> str:
    """Which points the bounds could not vouch for."""
    due = sorted(δ for members in recheck.due for δ in members)
    spared = counted(len(write.Δ) - len(due), "point")
    return f"the bounds spare {spared}; measured again: {write.members(due)}"
