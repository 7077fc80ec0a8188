"""The HTML file: the player from `resources/web`, its words and colours, and a tape to play."""

import base64
import hashlib
import html
import re
import string
from typing import Any

from PySide6.QtGui import QFontInfo

from gdviz.export.options import Options
from gdviz.export.web.tape import Tape
from gdviz.model.base.messages import tr
from gdviz.model.base.resources import RESOURCES
from gdviz.render.text.language import current_language, say
from gdviz.render.theme import DARK, LIGHT, font

COLOURS = ("paper", "panel", "ink", "muted", "rule", "accent", "good", "warning", "bad")
ICONS = ("first", "back", "play", "pause", "forward", "last", "loop")
WORDS = {
    "first": tr("Go to the start"),
    "back": tr("Step back"),
    "play": tr("Play or pause"),
    "forward": tr("Step forward"),
    "last": tr("Go to the end"),
    "loop": tr("Loop"),
    "step": tr("Step"),
    "speed": tr("Speed"),
    "counter": tr("step {step} / {steps}", step="{step}", steps="{steps}"),
    "pages": tr("Pages"),
    "previous": tr("Back"),
    "next": tr("Next"),
    "reset": tr("Reset"),
    "predict": tr("Predict"),
    "try_it": tr("Try it"),
    "reveal": tr("Show the answer"),
    "answer": tr("Answer"),
    "right": tr("That is right."),
    "wrong": tr("Not quite."),
    "drift": tr("You have changed the scene. The answer is about the page’s own."),
    "needs": tr("This page needs JavaScript, and a browser from 2023 or later."),
}


def player_html(tape: Tape, title: str, pages: list[dict[str, Any]], options: Options) -> str:
    """The page that plays these `pages`. Of the user's text, only the title is outside the tape."""
    theme = DARK if options.dark else LIGHT
    words = {name: say(text) for name, text in WORDS.items()}
    contents = tape.add({"pages": pages, "words": words, "font": QFontInfo(font()).family()})
    script = _read("web/canvas.js") + _read("web/player.js")
    colours = "".join(f"--{name}:{getattr(theme, name)};" for name in COLOURS)
    return string.Template(_read("web/page.html")).substitute(
        {name: html.escape(text) for name, text in words.items()},
        **{f"{name}_icon": _icon(name) for name in ICONS},
        language=current_language(),
        title=html.escape(title),
        style=f":root{{color-scheme:{'dark' if options.dark else 'light'};{colours}}}\n"
        + _read("web/player.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        contents=contents,
        tape=tape.finish(),
    )


def _read(name: str) -> str:
    return (RESOURCES / name).read_text("utf-8")


def _icon(name: str) -> str:
    """One of the window's icons, in the colour of the text round it."""
    svg = re.sub(r"#[0-9a-f]{6}", "currentColor", _read(f"icons/{name}.svg").strip())
    return re.sub(r'xmlns="[^"]*"', f'class="{name}" aria-hidden="true"', svg)
