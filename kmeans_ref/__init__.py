"""The k-means you can read beside the pseudocode. Start with `lloyd.py`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kmeans_ref.lloyd import Centroid
from kmeans_ref.result import Result
from kmeans_ref.run import kmeans
from kmeans_ref.vectors import manhattan

if TYPE_CHECKING:
    from kmeans_ref.reading.loading import load
    from kmeans_ref.reading.tfidf import tfidf
    from kmeans_ref.render.replay import replay
    from kmeans_ref.study.choosing import elbow
    from kmeans_ref.study.comparison import compare
    from kmeans_ref.study.error import error_rates
    from kmeans_ref.study.repeats import repeated
    from kmeans_ref.study.search import best_kmeans

__all__ = [
    "Centroid",
    "Result",
    "best_kmeans",
    "compare",
    "elbow",
    "error_rates",
    "kmeans",
    "load",
    "manhattan",
    "repeated",
    "replay",
    "tfidf",
]

_HOMES = {  # imported on first use, so that a small job starts at once
    "best_kmeans": "study.search",
    "compare": "study.comparison",
    "elbow": "study.choosing",
    "error_rates": "study.error",
    "load": "reading.loading",
    "repeated": "study.repeats",
    "replay": "render.replay",
    "tfidf": "reading.tfidf",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kmeans_ref' has no attribute {name!r}")
    return getattr(import_module(f"kmeans_ref.{_HOMES[name]}"), name)
