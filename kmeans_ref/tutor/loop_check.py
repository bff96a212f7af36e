"""Checking a student's `kmeans()` on inputs that have one right answer."""

from dataclasses import replace

from kmeans_ref.tutor import margins
from kmeans_ref.tutor.finding import Finding, all_shown
from kmeans_ref.tutor.probes import ONE_PASS, TO_THE_END, Probe, probes, same
from kmeans_ref.tutor.program import Failure, Program, Reply
from kmeans_ref.tutor.wrong_runs import WrongRun, wrong_runs
from kmeans_ref.vectors import Point

Answer = list[Point] | Failure


def points_of(reply: Reply, m: int) -> Answer:
    """A reply's numbers, as points of m coordinates."""
    if isinstance(reply, Failure):
        return reply
    if len(reply) % m:
        return Failure("error", f"answered {len(reply)} numbers, for points of {m} coordinates")
    return [tuple(reply[at : at + m]) for at in range(0, len(reply), m)]


def answers(program: Program, asked: list[Probe]) -> list[tuple[Probe, Answer]]:
    """Each probe that the program got to, with its answer."""
    replies = program.ask([probe.request() for probe in asked]) if asked else []
    return [
        (probe, points_of(reply, len(probe.data[0])))
        for probe, reply in zip(asked, replies)
        if not (isinstance(reply, Failure) and reply.kind == "unasked")
    ]


def failure_finding(name: str, given: object, failure: Failure) -> Finding:
    """A crash, a hang or a missing function."""
    if failure.kind == "load":
        advice = 'Put any code that runs things under `if __name__ == "__main__":`'
        return Finding("the file", f"Loading it failed: it {failure.words}. {advice}.")
    given = None if failure.kind == "absent" else str(given)
    return Finding(name, f"It {failure.words}.", given)


def check_loop(program: Program) -> Finding | None:
    """The smallest input that goes wrong, where it does, and why if we can tell."""
    seen = answers(program, probes())
    wrong = _first_wrong(seen)
    if wrong is None:
        return None
    while _can_shrink(wrong[1]) and (smaller := _first_wrong(answers(program, wrong[0].smaller()))):
        if type(smaller[1]) is not type(wrong[1]):  # that is another fault
            break
        wrong = smaller
    probe, answer = wrong
    mistake = _diagnosis(wrong, seen)
    if isinstance(answer, Failure):
        finding = failure_finding("kmeans", probe, answer)
        if answer.kind in ("endless", "flood"):
            expected = f"to stop after iteration {len(probe.right.steps)}"
            finding = replace(finding, expected=expected, line=34)
    else:
        finding = _located(program, probe, answer)
    return replace(finding, line=mistake.line, cause=mistake.cause) if mistake else finding


def _can_shrink(answer: Answer) -> bool:
    return not isinstance(answer, Failure) or answer.kind == "error"


def _first_wrong(seen: list[tuple[Probe, Answer]]) -> tuple[Probe, Answer] | None:
    wrong = (p for p in seen if isinstance(p[1], Failure) or not same(p[1], p[0].expected))
    return next(wrong, None)


def _diagnosis(wrong: tuple[Probe, Answer], seen: list[tuple[Probe, Answer]]) -> WrongRun | None:
    """The known mistake that gives the student's answer on every input, if one does."""

    def fits(mistake: WrongRun, probe: Probe, answer: Answer) -> bool | None:
        predicted = mistake.answer(probe)
        if predicted is None:
            return None
        if isinstance(answer, Failure):
            return predicted == "endless" and answer.kind in ("endless", "flood")
        # A student's own cap may end an endless run, and then we cannot say where.
        return None if isinstance(predicted, str) else same(predicted, answer)

    # With two mistakes none fits everywhere, but a single pass still shows one made within it.
    one_pass = [pair for pair in seen if len(pair[0].right.steps) == 1 and pair[0].τ == ONE_PASS]
    for evidence, last_line in ((seen, 35), (one_pass, 28)):
        for mistake in wrong_runs():
            if mistake.line <= last_line and fits(mistake, *wrong) is not False:
                outcomes = [(fits(mistake, *pair), _first_wrong([pair])) for pair in evidence]
                explains = any(fit and is_wrong for fit, is_wrong in outcomes)
                if explains and all(fit is not False for fit, _ in outcomes):
                    return mistake
    return None


def _located(program: Program, probe: Probe, answer: list[Point]) -> Finding:
    """Find the first iteration that differs."""
    expected, actual, steps = all_shown(probe.expected), all_shown(answer), probe.right.steps
    whole = replace(probe, τ=TO_THE_END).right
    path = [probe.start, *([cj.v for cj in step.c] for step in whole.steps)]
    for j in (j for j, values in enumerate(path) if same(values, answer)):
        i = max(1, min(j, len(steps)))
        verdict = "<" if i == len(steps) else "≥"
        problem = (
            f"It returns {f'the centroids of iteration {j}' if j else 'the start'}, not those of "
            f"iteration {len(steps)}. In iteration {i} the mean shift is "
            f"{margins.shifts(whole)[i - 1]:.4g} {verdict} τ, so it should "
            f"{'stop' if i == len(steps) else 'go on'}."
        )
        return Finding("kmeans", problem, str(probe), i, expected, actual, line=34)

    passes = answers(program, [Probe(probe.data, path[i], ONE_PASS) for i in range(len(steps))])
    for step, (single, got) in zip(steps, passes):
        if not isinstance(got, Failure) and not same(got, single.expected):
            sets = " and ".join(f"{{{all_shown(probe.data[δ] for δ in cj.B)}}}" for cj in step.c)
            problem = f"Line 22 should give the sets {sets}, and line 28 their means."
            expected, actual = all_shown(single.expected), all_shown(got)
            return Finding("kmeans", problem, str(probe), step.i, expected, actual, line=28)
    problem = "Each pass is right on its own, so something is carried over wrongly between passes."
    return Finding("kmeans", problem, str(probe), min(2, len(steps)), expected, actual, line=30)
