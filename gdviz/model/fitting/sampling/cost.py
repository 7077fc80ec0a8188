"""What a batch costs in memory and work, against the whole data set."""

import math
import re
from dataclasses import dataclass, replace

from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.base.settings import Record, setting
from gdviz.model.fitting.sampling.samplers import Batching

BYTES = {"uint8": 1, "float16": 2, "float32": 4, "float64": 8}
_UNITS = ("B", "kB", "MB", "GB", "TB", "PB", "EB")
_SHAPE = re.compile(r"[(\[]?\s*\d{1,9}(?:(?:\s*[x×*,]\s*|\s+)\d{1,9}){0,7}\s*,?\s*[)\]]?", re.I)


@dataclass(frozen=True)
class Cost:
    """The memory that one sample, the data set and a batch need, beside what the GPU has."""

    sample_bytes: int
    total_bytes: int
    batch_bytes: int
    memory_bytes: int
    work_share: float
    largest_batch: int  # 0 where not even one sample fits.

    @property
    def total_fits(self) -> bool:
        return self.total_bytes <= self.memory_bytes

    @property
    def batch_fits(self) -> bool:
        return self.batch_bytes <= self.memory_bytes


@dataclass(frozen=True)
class Workload(Record):
    """A data set by its size alone. The default is a million colour images."""

    shape: str = setting("256×256×3", tr("Sample shape"), tr("Sizes such as 256×256×3."))
    number_type: str = setting(
        "uint8",
        tr("Number type"),
        tr("How each number is stored."),
        choices={name: name for name in BYTES},
    )
    count: int = setting(
        1_000_000, tr("Samples"), tr("How many samples there are in all."), least=1, most=10**15
    )
    memory: float = setting(
        16.0, tr("GPU memory (GB)"), tr("1 GB is 10⁹ bytes."), above=0, most=1e9
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.shape) > 200 or not _SHAPE.fullmatch(self.shape.strip()) or not self.numbers:
            raise InputError(
                tr(
                    "A shape is positive whole numbers such as 256×256×3, not “{shape}”.",
                    shape=self.shape[:60],
                )
            )

    @property
    def numbers(self) -> int:
        """How many numbers one sample holds."""
        return math.prod(int(size) for size in re.findall(r"\d+", self.shape))

    def of_table(self, rows: int, columns: int) -> "Workload":
        """A loaded table, on the same GPU."""
        return replace(self, shape=str(columns), number_type="float64", count=rows)

    def cost(self, batch_size: int) -> Cost:
        batching = Batching(batch_size)
        batching.check(self.count)
        sample, memory = self.numbers * BYTES[self.number_type], round(self.memory * 1e9)
        return Cost(
            sample_bytes=sample,
            total_bytes=sample * self.count,
            batch_bytes=sample * batching.size,
            memory_bytes=memory,
            work_share=batching.size / self.count,
            largest_batch=min(self.count, memory // sample),
        )


def byte_size(count: int) -> str:
    """Bytes as one would read them: 196.6 GB."""
    power = min((len(str(count)) - 1) // 3, len(_UNITS) - 1)
    return f"{number(count / 1000**power)} {_UNITS[power]}"
