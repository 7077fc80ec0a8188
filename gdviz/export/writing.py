"""Any export, by its format: the one way in for the window, the command line and Python."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdviz.export import atomic, numbers
from gdviz.export.options import Options, format_of
from gdviz.export.view_choices import with_view_choices
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import build
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.render.application import application


def request(
    path: str | os.PathLike[str], choices: Mapping[str, Any], document: Document | None = None
) -> tuple[Path, Options]:
    """A file's name and choices that came from outside, checked. The suffix picks the format.

    For a still picture, the `document`'s page setup gives the choices that are left out.
    """
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(tr("Give the name of a file to write, such as figure.pdf."))
    target = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on ~nobody)
    given = {"format": choices.get("format") or format_of(target), **choices}
    options = build(Options, given)
    if document and options.kind == "still":
        options = build(Options, document.view.page.choices() | given)
    return target, options


def export(
    document: Document,
    result: Result,
    target: Path,
    options: Options,
    progress: Progress = no_progress,
) -> None:
    """Write the file whole, or raise and leave what was there. Only pictures load Qt."""
    if document.source and document.source.file:
        atomic.require_other_file(target, document.source.file)
    if options.kind == "text":
        atomic.write(target, text(document, result, options, progress), progress)
    elif options.kind == "still":
        atomic.write(target, [still(document, result, options, progress)], progress)
    elif options.kind == "page":
        application(display=False)
        from gdviz.export.labels import with_labels
        from gdviz.export.web.pages import scene_page

        document = with_labels(with_view_choices(document, result, options), result, options)
        page = scene_page(document, result, options.for_the_web(), progress)
        atomic.write(target, [page], progress)
    else:
        application(display=False)
        from gdviz.export.animation import write_animation
        from gdviz.export.composition import Composition

        composition = Composition(document, result, options, progress, moving=True)
        write_animation(composition, target, progress)


def still(
    document: Document, result: Result, options: Options, progress: Progress = no_progress
) -> bytes:
    application(display=False)
    from gdviz.export.composition import Composition
    from gdviz.export.stills import STILLS

    composition = Composition(document, result, options, progress)
    return STILLS[options.format](composition)


def notebook_page(document: Document, result: Result, with_slider: bool) -> str:
    """A web page that is small and quick to make, since every cell may show one."""
    application(display=False)
    from gdviz.export.web.pages import IN_NOTEBOOK, scene_page

    allowance = IN_NOTEBOOK if with_slider else replace(IN_NOTEBOOK, other_stops=0)
    return scene_page(document, result, Options(), allowance=allowance)


def text(document: Document, result: Result, options: Options, progress: Progress) -> Iterator[str]:
    """The contents of a file of numbers, a script or a scene, in pieces."""
    if options.format == "csv":
        return numbers.csv_file(result, progress)
    if options.format == "json":
        return numbers.json_file(document, result, progress)
    document.require_no_code()
    if options.format == "py":
        from gdviz.export.script import script

        return script(result)
    document = with_view_choices(document, result, options)
    if options.sets_labels:
        from gdviz.export.labels import with_labels

        document = with_labels(document, result, options)
    document = document.changed({f"view.page.{k}": v for k, v in options.page_choices().items()})
    if options.step is not None:
        step = options.step if options.step < result.steps else None
        document = document.changed({"view.step": step})
    return scene_file.pieces(scene_file.for_sharing(document))
