"""Bring the Qt Linguist files up to date with the source, and compile them.

Run it, translate what is new in Qt Linguist, and run it again:
    uv run python tools/translations.py
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from gdviz.model.examples import examples
from gdviz.model.labs import LAB_TITLES

PACKAGE = Path(__file__).parents[1] / "gdviz"


def qt_tool(name, *arguments):
    subprocess.run([Path(sys.executable).with_name(f"pyside6-{name}"), *arguments], check=True)


def example_texts():
    for lab in LAB_TITLES:
        for example in examples(lab).values():
            yield from (example.values[key] for key in ("title", "note") if key in example.values)


def main():
    with tempfile.TemporaryDirectory() as folder:
        # lupdate reads only code, so the examples' words are dressed as some.
        calls = Path(folder, "examples.py")
        lines = (f"tr({json.dumps(text, ensure_ascii=False)})\n" for text in example_texts())
        calls.write_text("".join(lines), encoding="utf-8")
        sources = [*sorted(PACKAGE.rglob("*.py")), calls]
        for file in (PACKAGE / "resources" / "translations").glob("*.ts"):
            qt_tool("lupdate", *sources, "-locations", "none", "-no-obsolete", "-ts", file)
            qt_tool("lrelease", file)


if __name__ == "__main__":
    main()
