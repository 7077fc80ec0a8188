"""Bring the Qt Linguist files up to date with the source, and compile them.

Run it, translate what is new in Qt Linguist, and run it again:
    uv run python tools/translations.py
"""

import ast
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES

PACKAGE = Path(__file__).parents[1] / "gdviz"
FOLDER = PACKAGE.with_name("resources") / "translations"


def source_texts():
    for file in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(
                    ast.Name("tr" | "translate_now") | ast.Attribute(attr="tr"), [template, *_]
                ):
                    if not isinstance(template, ast.Constant):
                        raise ValueError(f"{file}:{node.lineno}: tr needs a literal template")
                    yield template.value


def example_texts():
    for lab in LAB_TITLES:
        for example in examples(lab).values():
            yield from (example.values[key] for key in ("title", "note") if key in example.values)


def templates():
    """Everything that needs a translation."""
    return sorted({*source_texts(), *example_texts()})


def qt_tool(name, *arguments):
    subprocess.run([Path(sys.executable).with_name(f"pyside6-{name}"), *arguments], check=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        # lupdate cannot read the examples and misses calls in f-strings, so it gets a plain list.
        calls = Path(folder, "calls.py")
        lines = (f"tr({json.dumps(text, ensure_ascii=False)})\n" for text in templates())
        calls.write_text("".join(lines), encoding="utf-8")
        for file in FOLDER.glob("*.ts"):
            options = "-locations", "none", "-no-obsolete", "-sort-messages"
            qt_tool("lupdate", calls, *options, "-ts", file)
            qt_tool("lrelease", "-nounfinished", file)


if __name__ == "__main__":
    main()
