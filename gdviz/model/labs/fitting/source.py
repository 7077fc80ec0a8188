"""Where a fit's table came from: one of the built-in sets, or the user's own."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Record, setting
from gdviz.model.fitting import samples
from gdviz.model.fitting.parts.features import Levels
from gdviz.model.fitting.samples import CLASS_SAMPLES, Generator
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.tables import Selection, Table

GENERATED = "line"
_UNSET = Generator()
_SIZE_AND_NOISE = ("rows", "noise", "seed")


@dataclass(frozen=True)
class Sample:
    """A built-in table, and the model that suits it.

    `settings` are those of a `Generator` that it obeys, and `generator` has their first values.
    If its target has `classes`, they are numbered from 0.
    """

    label: str
    make: Callable[[Generator], Table]
    model: str = ""
    settings: tuple[str, ...] = ()
    generator: Generator = _UNSET
    classes: int = 0

    @property
    def levels(self) -> tuple[Levels, ...]:
        """Marking the target as text keeps it a classification under any loss."""
        return (Levels("class", tuple(map(str, range(self.classes)))),) if self.classes else ()


def _in_classes(label: str, make: Callable[[Generator], Table], generator: Generator) -> Sample:
    classes = int(make(replace(generator, rows=12))["class"].max()) + 1
    return Sample(label, make, "", _SIZE_AND_NOISE, generator, classes)


def _one_feature(generator: Generator) -> Table:
    clouds = CLASS_SAMPLES["clouds"].make(generator)
    return Table({"x": clouds["x1"], "class": clouds["class"]})


SAMPLES = {
    GENERATED: Sample(
        tr("Points round a line"),
        lambda generator: generator.table,
        settings=("rows", "noise", "outliers", "seed"),
    ),
    "four-rows": Sample(tr("Four rows"), lambda _: samples.four_rows()),
    "house-prices": Sample(tr("Made-up house prices"), lambda _: samples.house_prices()),
    "wave": Sample(tr("Points round a wave"), lambda _: samples.wave(), "a sin(b x)"),
    "two-peaks": Sample(tr("Two peaks"), lambda _: samples.two_peaks(), "a exp(-(x - c)^2)"),
    "curve": Sample(
        tr("Points round a curve"),
        samples.curve,
        settings=_SIZE_AND_NOISE,
        generator=Generator(rows=12, noise=0.25, seed=6),
    ),
    "two-features": Sample(
        tr("Two related features"),
        functools.partial(samples.weighted_features, (2, 0.4)),
        settings=_SIZE_AND_NOISE,
        generator=Generator(rows=200),
    ),
    "eight-features": Sample(
        tr("Eight features, three in use"),
        functools.partial(samples.weighted_features, (3, -2, 1.5, 0, 0, 0, 0, 0)),
        settings=_SIZE_AND_NOISE,
        generator=Generator(rows=40, noise=1.0),
    ),
    **{
        name: _in_classes(each.label, each.make, each.generator)
        for name, each in CLASS_SAMPLES.items()
    },
    "one-feature": _in_classes(tr("One feature"), _one_feature, Generator(rows=40, noise=1.0)),
}
SAMPLE_LABELS = {name: sample.label for name, sample in SAMPLES.items()}


@dataclass(frozen=True)
class Source(Record):
    """A built-in `sample`, or else the user's table, from a file of some `name`.

    The last three fields are not compared, and so no scene file holds them.
    """

    sample: str | None = setting(
        None, tr("Data"), tr("A built-in set of data, or your own table."), choices=SAMPLE_LABELS
    )
    generator: Generator = _UNSET
    name: str = ""
    dropped: int = setting(0, tr("Dropped rows"), least=0)
    digest: str = ""  # of the table as first opened, which tells apart two of one name
    file: str = field(default="", compare=False)  # its full path, which no export may overwrite
    opened: OpenedTable | None = field(default=None, compare=False, repr=False)
    # The columns that a scene file leaves out, unless the fit uses them.
    private: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sample and self.generator is _UNSET:
            object.__setattr__(self, "generator", SAMPLES[self.sample].generator)

    @classmethod
    def of(cls, selection: Selection, file: str, opened: OpenedTable | None = None) -> "Source":
        """The source of a table from `file`, which is "" for pasted cells or Python's columns."""
        return cls(
            name=Path(file).name,
            dropped=selection.dropped,
            digest=selection.table.digest,
            file=file and str(Path(os.path.expanduser(file)).absolute()),  # noqa: PTH111 (as read)
            opened=opened and opened.using(selection.table.names),
            private=(opened.raw if opened else selection.table).names,
        )

    @property
    def table(self) -> Table | None:
        """The sample's table."""
        return _made(self.sample, self.generator) if self.sample else None

    @property
    def label(self) -> str:
        return SAMPLE_LABELS[self.sample] if self.sample else self.name or tr("Your table")

    def same_as(self, other: "Source") -> bool:
        """Whether both are one set of data, whatever the rows and columns in use."""
        return (self.sample, self.name, self.digest) == (other.sample, other.name, other.digest)


@functools.lru_cache(maxsize=2)
def _made(sample: str, generator: Generator) -> Table:
    """Every edit asks whether the table is still the sample's."""
    return SAMPLES[sample].make(generator)


def rows_in_use(rows: int, dropped: int) -> str:
    if not dropped:
        return tr("Rows: {rows:,} used.", rows=rows)
    return tr("Rows: {rows:,} used, {dropped:,} dropped for gaps.", rows=rows, dropped=dropped)
