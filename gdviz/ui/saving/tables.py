"""A lab's tables in its autosave folder, as raw numbers in files named by their digests."""

import contextlib
import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gdviz.export import atomic
from gdviz.model.base.arrays import Floats
from gdviz.model.documents.document import Document
from gdviz.model.labs.fitting.opened import CodedColumn, OpenedTable
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.tables import Table

TABLE_KEY = "table file"


class TableFiles:
    """Each write gives the plain values that stand for a table in the lab's own file."""

    def __init__(self, folder: Path, lab: str) -> None:
        self._folder, self._lab = folder, lab
        self._wanted: set[Path] = set()

    def write(self, table: Table) -> dict[str, Any]:
        name = self._write({name: table[name] for name in table.names}, table.digest)
        return {TABLE_KEY: name, "names": table.names}

    def read(self, values: dict[str, Any]) -> object:
        """The table that some plain values stand for, or else those values."""
        if TABLE_KEY not in values:
            return values
        return Table(self._read(values[TABLE_KEY], values["names"]))

    def write_hidden_edits(self, document: Document) -> dict[str, Any] | None:
        """If gaps keep edits out of a fit's table: every row of the edited and the used columns."""
        scene = document.scene
        if not (isinstance(scene, FittingScene) and scene.hides_edits and scene.source.opened):
            return None
        opened, problem = scene.source.opened, scene.problem
        unused = set(scene.source.private) - set(problem.table.names)
        columns = [column for column in opened.raw.columns if column.name not in unused]
        labels = {each.column: each.names for each in problem.levels}
        labels |= {each.name: each.labels for each in columns if isinstance(each, CodedColumn)}
        values = {each.name: np.ascontiguousarray(each.values) for each in columns}
        digest = hashlib.sha256()
        for each in values.values():
            digest.update(each.data)
        return {
            "file": self._write(values, digest.hexdigest()),
            "names": list(values),
            "labels": labels,
            "rows": sorted(map(int, opened.edited_rows)),
        }

    def with_hidden_edits(self, document: Document, about: Mapping[str, Any]) -> Document:
        opened = OpenedTable.of_columns(self._read(about["file"], about["names"]), about["labels"])
        opened = replace(opened, edited=True, edited_rows=frozenset(about["rows"]))
        return document.changed({"scene.source": replace(document.source, opened=opened)})

    def delete_others(self) -> None:
        """Delete the lab's files other than those just written."""
        for file in set(self._folder.glob(f"{self._lab}-*.table")) - self._wanted:
            with contextlib.suppress(OSError):
                file.unlink()

    def _write(self, columns: Mapping[str, Floats], digest: str) -> str:
        file = self._folder / f"{self._lab}-{digest}.table"
        if not file.exists():
            atomic.write(file, (values.data for values in columns.values()))
        self._wanted.add(file)
        return file.name

    def _read(self, file: str, names: list[str]) -> dict[str, Floats]:
        columns = np.fromfile(self._folder / file).reshape(len(names), -1)
        return dict(zip(names, columns, strict=True))
