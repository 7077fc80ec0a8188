"""Prints every Python version that pyproject.toml allows, also for any groups that are named."""

import sys
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
allowed = SpecifierSet(settings["project"]["requires-python"])
for group in sys.argv[1:]:
    allowed &= settings["tool"]["uv"]["dependency-groups"][group]["requires-python"]
print(*allowed.filter(f"3.{minor}" for minor in range(100)))
