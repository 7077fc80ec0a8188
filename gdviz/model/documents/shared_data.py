"""Labs that fit the same data, model and loss. Each holds them in its own document."""

from collections.abc import Iterable
from typing import Any

from gdviz.model.documents.document import Document
from gdviz.model.documents.origin import Origin, drops_own_parts
from gdviz.model.labs.fitting.lab import FittingScene, scene_changes

# A fitting lab that is not named here has data of its own.
SHARING_LABS = ("regression", "minibatch")


def shared_problem(document: Document) -> object:
    """The data, model and loss that a document shares with other labs, or None."""
    return _scene(document).problem if document.lab in SHARING_LABS else None


def catch_up(
    document: Document, origin: Origin, others: Iterable[Document]
) -> tuple[dict[str, Any], Origin] | None:
    """How a lab takes over the latest data of the `others`, if it should.

    The answer is the changes to its document, and its origin from then on: another set of data is
    no edit of the file that was open. Unsaved work gives way only to data that was made from it.
    """
    shared = [each for each in others if each.lab in SHARING_LABS and each.data_version.lineage]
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
    return None if origin.path and origin.lacks(document) else (changes, Origin())


def _scene(document: Document) -> FittingScene:
    assert isinstance(document.scene, FittingScene)
    return document.scene
