"""A result in a notebook: its picture, which a script replaces with the player."""

import base64
import html
import json
import string
import uuid

from gdviz.model.base.resources import RESOURCES


def cell_html(picture: bytes, description: str, page: str) -> str:
    """Viewers that strip scripts, as GitHub and an untrusted notebook do, keep the PNG."""
    template = string.Template((RESOURCES / "web" / "cell.html").read_text("utf-8"))
    return template.substitute(
        name=f"gdviz-{uuid.uuid4().hex}",
        picture=base64.b64encode(picture).decode(),
        description=html.escape(description),
        # With no "<" in it, nothing in the page can end the script that holds it.
        page=json.dumps(page).replace("<", r"\u003c"),
    )
