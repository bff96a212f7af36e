"""Results as plain data for JSON. The keys are listed in walkthroughs/reference/formats.md."""

from typing import Any

from kmeans_ref.reading.dataset import Dataset
from kmeans_ref.reading.table import Origin
from kmeans_ref.result import Result, labels_of
from kmeans_ref.rules.log import Ball, Fall, Recheck, Refill, Shift
from kmeans_ref.rules.seeding import chances
from kmeans_ref.study.error import error_rates
from kmeans_ref.study.recording import Recording, Step
from kmeans_ref.study.repeats import Repeats
from kmeans_ref.study.terms import distinctive_terms, most_typical

Record = dict[str, Any]


def origin_record(origin: Origin) -> Record:
    """What every command says of its source."""
    sample = {"of": origin.total, "balanced": origin.balanced, "row_numbers": list(origin.numbers)}
    return {
        "source": origin.name,
        "rows": len(origin.numbers),
        "sample": sample if origin.sampled else None,
        "synthetic": origin.synthetic,
        "notes": origin.notes,
    }


def cluster_record(dataset: Dataset, result: Result) -> Record:
    c = result.centroids
    record = origin_record(dataset.origin) | {"k": len(c), "unused": dataset.unused}
    if dataset.text:
        typical = [most_typical(dataset.data, cj) for cj in c]
        record["columns"] = [dataset.text]
        record["terms"] = distinctive_terms(c, dataset.columns)
        record["typical"] = [None if δ is None else dataset.excerpts[δ].decode() for δ in typical]
    else:
        record["columns"] = dataset.columns
        record["centroids"] = [dataset.in_file_units(cj.v) for cj in c]
        record["standardised"] = dataset.scales is not None
    record |= {"sizes": result.sizes, "labels": dataset.per_row(result.labels)} | _ending(result)
    if dataset.label:
        errors = error_rates(result.labels, dataset.label.classes, len(c))
        record["label"], record["classes"] = dataset.label.name, errors.counts
        record["error"] = {name: getattr(errors, name) for name in ("sum", "weighted", "baseline")}
    return record


def repeats_record(dataset: Dataset, repeats: Repeats[Result]) -> Record:
    least = cluster_record(dataset, repeats.least_sse)
    counts = {
        name: getattr(repeats, name) for name in ("runs", "count", "partitions", "mean_iterations")
    }
    kept = [key for key in ("sse", "sizes", "centroids", "labels") if key in least]
    return counts | {"least_sse": {key: least[key] for key in kept}}


def trace_record(recording: Recording, distances: bool) -> Record:
    run, result = recording.run, recording.result
    return {
        "algorithm": run.settings.algorithm,
        "d": run.settings.d if isinstance(run.settings.d, str) else "other",
        "k": run.k,
        "tau": None if run.settings.tau is None else run.τ,
        "start": [cj.v for cj in recording.start],
        "draws": [
            {"row": δ, "weights": [x * x for x in D], "probabilities": chances(D) if D else []}
            for δ, D in recording.draws
        ],
        "steps": [_step_record(recording, step, distances) for step in recording.steps],
        "centroids": [cj.v for cj in result.centroids],
        "labels": result.labels,
    } | _ending(result)


def _step_record(recording: Recording, step: Step, distances: bool) -> Record:
    record: Record = {
        "i": step.i,
        "members": [cj.B for cj in step.c],
        "centroids": [cj.v for cj in step.c],
        "labels": labels_of(step.c),
        "sse": step.sse,
        "ties": [{"row": δ, "between": tied} for δ, tied in recording.ties(step).items()],
        "refills": [{"row": δ, "from": a, "to": b} for δ, a, b in step.all(Refill)],
    }
    for moves, shift in step.all(Shift):
        record |= {"moves": moves, "shift": shift}
    for (fall,) in step.all(Fall):
        record["fall"] = fall
    for (due,) in step.all(Recheck):
        record["measured"] = sorted(δ for members in due for δ in members)
    if balls := step.all(Ball):
        record["balls"] = [_ball_record(ball) for ball in balls]
    if distances:
        record["distances"] = list(recording.table(step.old))
    return record


def _ball_record(ball: Ball) -> Record:
    return {
        "centroid": ball.j,
        "radius": max(ball.ρ),
        "neighbours": [j for _, j in ball.neighbours],
        "rings": [h for h, _ in ball.neighbours],
        "members": ball.B,
        "rivals": ball.rivals,
        "skipped": ball.skipped,
    }


def _ending(result: Result) -> Record:
    return {
        "sse": result.sse,
        "iterations": result.iterations,
        "converged": result.converged,
        "stopped_by": result.stopped_by,
        "distances": result.distances,
    }
