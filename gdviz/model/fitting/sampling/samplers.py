"""The five ways to draw a batch, and the record that picks one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, checked, convert, setting
from gdviz.model.fitting.sampling import drawing

MOST_ROWS = 10**12
MOST_BATCHES = 2_000_000
MOST_DRAWN = 50_000_000
_ROWS_AT_ONCE, _STEPS_AT_ONCE = 200_000, 16_000


@dataclass(frozen=True)
class Sampler:
    """One way to draw batches. `code` identifies it to the compiled code in `drawing`."""

    code: int
    label: str
    description: str

    @property
    def flips_coins(self) -> bool:
        """Whether each row is taken on its own, so that a batch can have any size."""
        return self.code in (drawing.BERNOULLI, drawing.BERNOULLI_MEAN)


SAMPLERS = {
    "uniform": Sampler(
        drawing.UNIFORM, tr("Uniform"), tr("k different rows, every subset equally likely.")
    ),
    "bernoulli": Sampler(
        drawing.BERNOULLI,
        tr("Bernoulli"),
        tr("Each row on its own with probability k/N. The sum is divided by k."),
    ),
    "replacement": Sampler(
        drawing.REPLACEMENT,
        tr("With replacement"),
        tr("k independent draws, so a row can come up twice."),
    ),
    "shuffle": Sampler(
        drawing.SHUFFLE,
        tr("Shuffle each epoch"),
        tr("A fresh order each epoch, cut into batches of k."),
    ),
    "bernoulli-mean": Sampler(
        drawing.BERNOULLI_MEAN,
        tr("Bernoulli, divided by its size"),
        tr("As Bernoulli, but divided by the size drawn: a common slip, and biased."),
    ),
}


class Draws(NamedTuple):
    """Several batches: their rows end to end, their sizes, and what each sum is divided by."""

    rows: Ints
    sizes: Ints
    divisors: Ints

    def split(self) -> list[Ints]:
        ends = np.cumsum(self.sizes).tolist()
        return [self.rows[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]

    def averages(self, values: Floats) -> Floats:
        """Each batch's estimate of the mean of `values`, which has a row for each data row."""
        sums = np.zeros((len(self.sizes), values.shape[1]))
        filled = self.sizes > 0
        begins = (np.cumsum(self.sizes) - self.sizes)[filled]
        sums[filled] = np.add.reduceat(values.take(self.rows, axis=0), begins)
        return sums / self.divisors[:, None]


@dataclass(frozen=True)
class Batching(Record):
    """How a run draws its minibatches: their size, the sampler and the seed."""

    size: int = setting(
        8, tr("Batch size"), tr("How many rows a step reads, k."), slider=(1, 100), log=True
    )
    sampler: str = setting(
        "uniform",
        tr("Sampler"),
        tr("How the rows of a batch are drawn."),
        choices={name: sampler.label for name, sampler in SAMPLERS.items()},
    )
    seed: int = setting(
        0, tr("Seed"), tr("The same seed gives the same draws."), least=0, most=2**63 - 1
    )

    def check(self, n: int) -> None:
        """Refuse a size that `n` rows cannot give."""
        if not 1 <= self.size <= n:
            raise InputError(
                tr(
                    "The batch size k must be from 1 to the number of rows, {rows}, not {size}.",
                    rows=n,
                    size=self.size,
                )
            )

    def is_noisy(self, n: int) -> bool:
        """Whether the batches differ from a whole table of `n` rows."""
        return self.size < n or self.sampler == "replacement"

    def draw(self, n: int, steps: Ints) -> Draws:
        """The batches that a run on `n` rows uses at these steps, counted from 0."""
        self.check(n)
        code, steps = SAMPLERS[self.sampler].code, np.asarray(steps, np.int64)
        return Draws(*drawing.draw_steps(code, n, self.size, self.seed, steps))

    def draw_in_parts(self, n: int, steps: Ints) -> Iterator[Draws]:
        """As `draw`, in parts that each take little memory."""
        self.check(n)
        stride = min(max(1, _ROWS_AT_ONCE // self.size), _STEPS_AT_ONCE)
        for begin in range(0, len(steps), stride):
            yield self.draw(n, steps[begin : begin + stride])

    def rows_read(self, n: int, steps: int) -> Ints:
        """How many rows have been read after 0, 1, …, `steps` steps."""
        self.check(n)
        done = np.arange(steps + 1)
        if SAMPLERS[self.sampler].flips_coins:
            sizes = [part.sizes for part in self.draw_in_parts(n, done[:-1])]
            return np.cumsum(np.concatenate([[0], *sizes]), dtype=np.int64)
        if self.sampler == "shuffle":
            epochs, batches = np.divmod(done, -(-n // self.size))
            return np.asarray(epochs * n + batches * self.size)
        return done * self.size


def draw_batches(
    n: int, k: int, sampler: str = "uniform", count: int = 1, seed: int | None = None
) -> list[Ints]:
    """Draw the batches that a fit with the same seed reads at its first steps.

    n: the number of rows in the data.
    k: the batch size, from 1 to n. For the Bernoulli samplers it is the expected size.
    sampler: "uniform", "bernoulli", "replacement", "shuffle" or "bernoulli-mean".
    count: how many batches to draw.
    seed: the same seed gives the same batches. None is the same as 0.

    Returns a list with an array of row indices, counted from 0, for each batch.
    """
    n = checked(n, int, "n", least=1, most=MOST_ROWS)
    count = checked(count, int, "count", least=0, most=MOST_BATCHES)
    batching = Batching(convert(k, int, "k"), sampler, 0 if seed is None else seed)
    batching.check(n)
    if count * batching.size > MOST_DRAWN:
        raise InputError(
            tr("Draw at most {limit:,} rows at once: lower count or k.", limit=MOST_DRAWN)
        )
    return batching.draw(n, np.arange(count)).split() if count else []
