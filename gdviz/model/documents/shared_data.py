"""Passes the data, model and loss between the labs that share them. Each document has a copy."""

from collections.abc import Iterable
from typing import Any

from gdviz.model.documents.document import Document
from gdviz.model.documents.origin import Origin, drops_own_parts
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.targets import takes
from gdviz.model.labs.fitting.view import scene_changes

# A fitting lab that is not named here has data of its own.
SHARING_LABS = ("regression", "classification", "minibatch")


def shared_problem(document: Document) -> object:
    """The data, model and loss that a document shares with other labs, or None."""
    return _scene(document).problem if document.lab in SHARING_LABS else None


def adopt_latest_data(
    document: Document, origin: Origin, others: Iterable[Document]
) -> tuple[dict[str, Any], Origin] | None:
    """The changes that bring `document` up to the newest data in `others`, and its origin after.

    None if it is up to date, or if unsaved work would be lost to data that was not derived from it.
    A different data set gets a new Origin, so that Save cannot write it over the old file.
    """
    shared = [each for each in others if each.lab in SHARING_LABS and each.data_version.lineage]
    shared = [each for each in shared if takes(document.lab, bool(_scene(each).problem.classes))]
    latest = max([document, *shared], key=lambda each: each.data_version.number)
    if document.lab not in SHARING_LABS or latest is document:
        return None
    scene, theirs = _scene(document), _scene(latest)
    changes: dict[str, Any] = {"data_version": latest.data_version}
    if (adopted := scene.with_problem(theirs.problem, theirs.source)) != scene:
        changes |= scene_changes(scene, adopted) | {"title": "", "note": ""}
    related = latest.data_version.lineage == document.data_version.lineage
    after = document.changed(changes)
    if not related and origin.would_lose(document, after):
        return None
    if scene.source.same_as(theirs.source) and (related or not drops_own_parts(document, after)):
        return changes, origin
    return None if origin.path and origin.has_unsaved_work(document) else (changes, Origin())


def _scene(document: Document) -> FittingScene:
    assert isinstance(document.scene, FittingScene)
    return document.scene
