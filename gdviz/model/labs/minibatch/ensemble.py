"""The slow query behind "Many runs": runs that differ only in their draws, and how they end."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.drafts import fewer_first
from gdviz.model.base.geometry import along
from gdviz.model.base.messages import tr
from gdviz.model.fitting.stochastic import EnsembleSummary, many_runs
from gdviz.model.labs.minibatch.refusal import or_refusal
from gdviz.model.labs.minibatch.result import MinibatchResult

# While something is dragged, an answer reads about this many rows.
DRAFT_ROWS = 150_000
BARS = 24


@dataclass(frozen=True, eq=False)
class EnsembleComparison:
    """`escaped` marks the runs that end clearly below full-batch descent.

    It is None for a linear model, which has only the one minimum.
    """

    result: MinibatchResult
    summary: EnsembleSummary
    escaped: NDArray[np.bool_] | None

    @property
    def count(self) -> int:
        return len(self.summary.paths)

    def coefficients(self, position: float) -> Floats:
        """Every run's coefficients at a fractional step, in the data's units."""
        summary, step = self.summary, int(position)
        pair = np.array([summary.points(at, summary.prepared.data) for at in (step, step + 1)])
        with np.errstate(all="ignore"):
            return along(pair, position % 1)

    @property
    def epochs(self) -> Floats:
        """How much the first run had read at the summary's `steps`. All read about as much."""
        return self.result.epochs.take(self.summary.steps, mode="clip")

    @property
    def outcome(self) -> str:
        if self.escaped is None:
            return ""
        share = float(self.escaped.mean())
        return tr(
            "{escaped} of {count} runs ({share:.0%} ± {error:.0%}) end below full batch",
            escaped=int(self.escaped.sum()),
            count=self.count,
            share=share,
            error=(share * (1 - share) / self.count) ** 0.5,
        )


def compare_ensemble(result: MinibatchResult, count: int, progress: Progress) -> object:
    """An `EnsembleComparison` or a `Refusal`, after a draft of fewer runs if they are long."""
    few = max(DRAFT_ROWS // ((result.steps + 1) * result.scene.batching.size), 10)
    return fewer_first(functools.partial(_ensemble, result), count, few, progress)


@or_refusal
def _ensemble(result: MinibatchResult, count: int, progress: Progress) -> EnsembleComparison:
    summary = many_runs(result.fit, count, progress)
    return EnsembleComparison(
        result, summary, None if summary.prepared.linear else summary.escapes(result.full)
    )


def tally(losses: Floats, log: bool) -> tuple[Floats, Floats]:
    """A histogram's edges and counts, of the losses that an axis can show."""
    shown = losses[(losses < 1e99) & (losses > (1e-99 if log else -1))]
    values = np.log10(shown) if log else shown
    low, high = (values.min(), values.max()) if values.size else (0.0, 1.0)
    # Runs that all end alike still get a bar of some width.
    spare = 0 if high - low > 1e-9 * abs(high) else 0.05 * abs(high) or 0.5
    counts, edges = np.histogram(values, BARS, (low - spare, high + spare))
    return 10**edges if log else edges, counts.astype(float)
