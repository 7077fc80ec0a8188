"""Feeds the readers damaged input, and `descend` and `fit` random keywords.

Each must give a result or an InputError, and quickly.

A long run: python -m tests.fuzz formula --seconds 600
"""

import argparse
import contextlib
import itertools
import json
import random
import re
import time
import traceback
import warnings
from pathlib import Path
from unittest import mock

import tomli_w

from gdviz.export.web import pages
from gdviz.export.writing import request
from gdviz.model.analysis.checking import compare
from gdviz.model.base.messages import InputError
from gdviz.model.base.resources import RESOURCES
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.labs.conditioning import ConditioningScene, solve
from gdviz.model.labs.function import FunctionScene, formula_lines
from gdviz.model.lessons import file as lesson_file
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend
from gdviz.model.tables import read_text
from gdviz.render.application import application
from tests import random_texts
from tests.random_calls import BRIEF_PAGE, CALLS

CASES = Path(__file__).parent / "cases"
SLOWEST = 5.0  # seconds of processor time, with room for numba to compile
BRIEF = Limits(max_steps=30)
NUMBERS = ["0", "-1", "1", "2", "0.5", "7", "1e308", "-1e-320", "1e18", "1e-18", "nan", "9" * 30]
SCRAPS = [
    *"()[]{}|^*/+-=,;.:_\\\"'#\n\t ²√π∞\0한",
    "true",
    "[]",
    '""',
    "{}",
    "sin",
    "ln",
    "if(",
    "e",
]


class Enough(Exception):
    """A valid scene may ask for a long run, which the user could cancel."""


def briefly():
    deadline = time.process_time() + 0.2

    def progress(share):
        if time.process_time() > deadline:
            raise Enough

    return progress


def read_formula(text):
    function = FunctionScene(text).function
    formula_lines(function.formula)
    descend(function, [0.7] * function.dimension, limits=BRIEF)


def read_rule(text):
    method = Method("custom", rule=text)
    assert method.definition.latex
    descend(Function("x^2 + 2y^2"), (1, 1), method, BRIEF)


def read_constraints(text):
    scene = FunctionScene("(x-2)^2 + (y-1)^2", start=(0.3, 0.2), subject_to=text, limits=BRIEF)
    Document.of("surface", scene).solve(briefly()).caption()


def read_scene(text):
    document = scene_file.loads(text)
    assert scene_file.loads(scene_file.dumps(document)) == document
    document.solve(briefly()).caption()


def read_format_1(text):
    """As a formula, a rule or a model. Once it is migrated, saving and opening change nothing."""
    for lab, scene in (
        ("surface", {"formula": text}),
        ("surface", {"runners": [{"optimizer": "custom", "rule": text}]}),
        ("regression", {"problem": {"model": text}}),
    ):
        with contextlib.suppress(InputError):
            document = scene_file.loads(tomli_w.dumps({"format": 1, "lab": lab, "scene": scene}))
            try:
                assert scene_file.loads(scene_file.dumps(document)) == document
            except InputError as error:
                raise AssertionError("Its own scene is refused.") from error


def read_handout(text):
    lesson = lesson_file.loads(text)
    application(display=False)
    with mock.patch.object(pages, "IN_LESSON", BRIEF_PAGE):
        pages.lesson_page(lesson, request("a.html", {})[1], answers=True)


def read_iterates(text):
    function = Function("x^2 + 2y^2")
    compare(function, descend(function, (1, 1), limits=BRIEF), "xy", text)


def texts_in(folder):
    return [path.read_text("utf-8") for path in sorted(Path(str(folder)).rglob("*.gd*"))]


READERS = {
    "formula": (
        read_formula,
        lambda: [case["typed"] for case in json.loads((CASES / "formulas.json").read_bytes())],
    ),
    "pasted": (read_formula, lambda: random_texts.PASTED),
    "constraints": (read_constraints, lambda: random_texts.CONSTRAINTS),
    "rule": (read_rule, lambda: [each.equations for each in OPTIMIZERS.values() if each.equations]),
    "matrix": (
        lambda text: solve(ConditioningScene(matrix=text), briefly()).verdict(),
        lambda: [
            "1 2\n3 4\n5 6",
            "[1, 2; 3, 4]",
            "np.array([[1., 2., 0.], [3., 4., 1/2]])",
            r"\begin{bmatrix} 1 & -2 \\ 3 & 4 \end{bmatrix}",
            "1,5\t2\n3\t4,25",
        ],
    ),
    "table": (
        lambda text: read_text(text).select(),
        lambda: [
            "name,x,y\nAnn,1.5,4\nBo,2.25,NA\nCy,3,7\nDi,4,9\nTotal,10.75,20\n",
            "Log\n\nx;y\nkg;€\n1,5;1.200,5\n2;(3)\n3,5;7\n# end\n",
            "| x | y |\n|---|---|\n| 5% | $1 |\n| 7% | $2 |\n",
            '  t   "a b"\n0  1.5  2e3\n1  2.5  4e3\n',
        ],
    ),
    "iterates": (
        read_iterates,
        lambda: [
            "1, 1\n0.98, 0.96\n0.9604, 0.9216",
            "[array([1., 1.]), array([0.98, 0.96]), array([0.96, 0.92])]",
            "# lr 0.01\nstep 0/9: x = 1, y = 1\nstep 1/9: x = 1.02, y = 1.04",
        ],
    ),
    "scene": (read_scene, lambda: texts_in(RESOURCES / "examples") + texts_in(CASES / "format-1")),
    "lesson": (lesson_file.loads, lambda: texts_in(RESOURCES / "lessons")),
    "handout": (read_handout, lambda: [random_texts.LESSON]),
    "format-1": (
        read_format_1,
        lambda: [case[1] for case in json.loads((CASES / "format-1-readings.json").read_bytes())],
    ),
    "format-1-scene": (read_scene, lambda: texts_in(CASES / "format-1")),
}
TARGETS = (*READERS, *CALLS)


def damaged(text, samples, chance):
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 1, 1, 3, 12))
        other = chance.choice(samples)
        place = chance.randint(0, len(other))
        numbers = list(re.finditer(r"\d[\d.]*", text))
        if numbers and chance.random() < 0.4:
            (start, end), new = chance.choice(numbers).span(), chance.choice(NUMBERS)
        else:
            repeated = text[start:end] * chance.choice((2, 5, 300))
            spliced = other[place : place + chance.randint(1, 40)]
            new = chance.choice(("", chance.choice(SCRAPS), repeated, spliced))
        text = text[:start] + new + text[end:]
    return text


def trials(target, seed):
    """For ever: an input, the processor time that it took, and its traceback if it was a fault."""
    chance = random.Random(seed)
    if target in CALLS:
        make, use = CALLS[target]
        inputs = (make(chance) for _ in itertools.count())
    else:
        use, samples = READERS[target][0], READERS[target][1]()
        inputs = (damaged(chance.choice(samples), samples, chance) for _ in itertools.count())
    for given in inputs:
        began, fault = time.process_time(), ""
        try:
            with contextlib.suppress(InputError, Enough):
                use(given)
        except Exception:
            fault = traceback.format_exc()
        yield given, time.process_time() - began, fault


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", "(path|open_text|read_text|open_binary) is deprecated")
    faults, slowest, count = set(), 0.0, 0
    in_time = lambda _: time.process_time() < arguments.seconds  # noqa: E731
    for text, seconds, fault in itertools.takewhile(
        in_time, trials(arguments.target, arguments.seed)
    ):
        count, slowest = count + 1, max(slowest, seconds)
        fault = fault or (f"It took {seconds:.1f} s.\n" if seconds > SLOWEST else "")
        if (
            fault
            and (place := fault.rpartition("File ")[2].partition("\n")[0] or fault) not in faults
        ):
            faults.add(place)
            print(f"{text!r}\n{fault}", flush=True)
    print(f"{count:,} inputs, {len(faults)} kinds of fault, slowest {slowest:.2f} s")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
