"""Prints the licences of all that the installer bundles: licences.py CONDA_PREFIX SITE_PACKAGES"""

import json
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from fontTools.ttLib import TTFont

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# These come with conda's Python, and the build takes nothing from them.
LEFT_OUT = {"ca-certificates", "libsqlite", "packaging", "setuptools", "tk", "tzdata", "wheel"}
# The records of a font's name table that hold its copyright, its licence and the licence's address.
FONT_NOTICES = (0, 13, 14)
DEBIAN_LICENCES = Path("/usr/share/common-licenses")

Section = tuple[str, list[str]]  # a heading, and the texts under it


def read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def conda_packages(prefix: Path) -> Iterator[Section]:
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(read(record))
        if package["name"] in LEFT_OUT:
            continue
        folder = Path(package["extracted_package_dir"])
        if package["name"] == "pip":
            yield "distlib, whose launcher is gdviz.exe", [read(next(folder.rglob("distlib/LIC*")))]
            continue
        files = sorted(file for file in folder.glob("info/licenses/**/*") if file.is_file())
        texts = [read(file) for file in files if file.suffix.lower() not in (".rtf", ".docx")]
        yield f"{package['name']} {package['version']}", [package["license"], *texts]


def wheels(site: Path) -> Iterator[Section]:
    for wheel in sorted(metadata.distributions(path=[str(site)]), key=lambda each: each.name):
        if wheel.name == "gdviz":
            continue
        fields = ("License-Expression", "License", "Author", "Author-email", "Project-URL")
        stated = [f"{name}: {text}" for name in fields for text in wheel.metadata.get_all(name, [])]
        files = [
            site / file
            for file in wheel.files or ()
            if ".dist-info" in file.parts[0] and LICENCE_FILE.search(str(file))
        ]
        yield f"{wheel.name} {wheel.version}", ["\n".join(stated), *map(read, files)]


def fonts(site: Path) -> Iterator[Section]:
    for file in sorted(site.rglob("*.[ot]tf")):
        names = TTFont(file)["name"]
        yield file.name, [text for number in FONT_NOTICES if (text := names.getDebugName(number))]


def sections(prefix: Path, site: Path) -> Iterator[Section]:
    (ffmpeg,) = site.glob("imageio_ffmpeg/binaries/*.exe")
    notice = read(Path(__file__).with_name("notice.txt")).format(ffmpeg=ffmpeg.name)
    yield "What gdviz's installer bundles", [notice]
    yield from conda_packages(prefix)
    yield from wheels(site)
    yield from fonts(site)
    for name in ("GPL-3", "LGPL-3"):
        yield name, [read(DEBIAN_LICENCES / name)]


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", newline="\r\n")
    for heading, texts in sections(*map(Path, sys.argv[1:])):
        print("=" * 79, heading, "=" * 79, *(f"{text.strip()}\n" for text in texts), sep="\n")
