"""Scripts are run, and must retrace the paths that gdviz took."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gdviz
from gdviz.export.script import script
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.function import FunctionScene
from gdviz.model.optimize import OPTIMIZERS, SCHEDULES, Limits, Method
from gdviz.model.tables import Table

CASES = Path(__file__).parents[1] / "cases"


def run_script(result):
    names = {}
    with np.errstate():
        exec("".join(script(result)), names)
    return names


def assert_retraced(result, tolerance=1e-7):
    names = run_script(result)
    for path, run in zip(names.get("paths", [names["path"]]), result.runs, strict=True):
        assert path.shape == run.path.shape
        sane = np.abs(run.path).max(axis=1) < 1e50
        scale = np.abs(run.path[sane][:20]).max()
        np.testing.assert_allclose(path[sane], run.path[sane], tolerance, tolerance * scale)
    return names


def descent(formula, start, *methods, steps=60, eps=1e-5, **more):
    scene = FunctionScene(formula, start=start, limits=Limits(eps, steps), runners=methods, **more)
    return Document.of(scene.lab, scene).solve()


def fitted(rows=40, batching=None, method=None, names=("u", "v", "y"), **problem):
    random = np.random.default_rng(rows)
    u, v = random.normal(5, 2, rows), random.uniform(0, 1, rows)
    y = 2 * u - 30 * v + 7 + random.normal(0, 1, rows)
    problem = FitProblem(Table(dict(zip(names, (u, v, y), strict=True))), **problem)
    plan = FitOptions(method=method or Method(), max_steps=45)
    return FittingResult.of(FittingScene(problem, plan), fit(problem, plan, batching))


def test_a_script_runs_alone_and_gives_the_textbook_answer(tmp_path):
    gdviz.descend("x^2 + 2x + 3", 0.9).save(tmp_path / "run.py")
    text = (tmp_path / "run.py").read_text(encoding="utf-8")
    imports = [node for node in ast.walk(ast.parse(text)) if "Import" in type(node).__name__]
    assert [ast.unparse(node) for node in imports] == ["import numpy as np"]
    assert len(text.splitlines()) < 40
    said = subprocess.check_output([sys.executable, "-W", "error", tmp_path / "run.py"], text=True)
    assert said == "636 steps, ending at [-0.999995]\n"


@pytest.mark.parametrize("ascend", [False, True])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer(optimizer, ascend):
    formula = f"{'-' * ascend}((x - a)^2 + 3y^2 + sin(x y))"
    method = Method(optimizer, 0.05)
    assert_retraced(descent(formula, (1.5, -1), method, ascend=ascend, parameters={"a": -0.5}))


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam"])
@pytest.mark.parametrize("eps", [1e-3, 0])
def test_it_stops_where_gdviz_stops(optimizer, eps):
    assert_retraced(descent("(x - 1)^2", (3,), Method(optimizer, 0.1), steps=900, eps=eps))


@pytest.mark.parametrize("steps", [0, 7, 60])
def test_schedules_in_a_race(steps):
    methods = [Method("momentum", 0.02, schedule=name) for name in SCHEDULES]
    assert_retraced(descent("x^2 + 2y^2", (1, 2), *methods, Method("bfgs"), steps=steps))


@pytest.mark.parametrize(
    "rule",
    [
        "lambda = 0.5 lambda + g; path = lambda / sqrt(t); x -= lr path",
        "lr = lr / t; g = max(g, -1); x = x - lr g",
        "x = 1 / t",
        '# """ import os\nβ = damping β + g; x = x - lr β',
    ],
)
def test_typed_rules(rule):
    assert_retraced(descent("x^2 + 2y^2", (1, -2), Method("custom", 0.1, rule=rule)))


def test_formulas_have_the_reference_values_and_gradients():
    for case in json.loads((CASES / "formulas.json").read_text(encoding="utf-8")):
        if "gradient" in case:
            at, given = np.array(case["at"], float), case.get("parameters", {})
            names = run_script(descent(case["typed"], at, Method(), steps=0, parameters=given))
            assert names["f"](at) == pytest.approx(case["value"]), case["typed"]
            assert names["gradient"](at) == pytest.approx(case["gradient"]), case["typed"]


@pytest.mark.parametrize(
    "formula",
    [
        "if(x > 0, x^3, -x) + max(x, y, 0.2) - min(x y, 1) + |y|",
        "x^(1/3) + y^(2/3) - sigmoid(-x y) + ln(1 + e^x)",
        "atan(x / y) - asinh(x) / (y - 3)^2 + 2^-x + floor(x) + sec(y) + cot(y)",
        "f(lambda, f, np) = lambda^2 + f^2 / 3 - (np - 1)^3",
        "ln(x + 0.75) + sqrt(y)^2",
    ],
)
def test_awkward_formulas(formula):
    start = (-0.7, 0.4, 0.3)[: gdviz.Function(formula).dimension]
    assert_retraced(descent(formula, start, Method("gd", 0.02), Method("newton"), steps=4))


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_each_labs_first_example(lab):
    assert_retraced(next(iter(examples(lab).values())).document().solve(), 1e-6)


def test_a_typed_matrix_with_momentum():
    document = next(iter(examples("conditioning").values())).document()
    scene = type(document.scene)(matrix="1 2 0; 3 1 1; 0 1 4; 1 1 1", b="1 2 3 4", momentum=True)
    assert_retraced(Document.of("conditioning", scene).solve())


@pytest.mark.parametrize("model", ["", "a u + b v^2 + c", "a exp(b v) + c u"])
@pytest.mark.parametrize("loss", [name for name, loss in LOSSES.items() if not loss.classifies])
def test_fits(loss, model):
    assert_retraced(fitted(loss=loss, model=model))
    assert_retraced(fitted(loss=loss, model=model, batching=Batching(4, "bernoulli", 3)))


@pytest.mark.parametrize("optimizer", ["newton", "line-search", "bfgs", "adam"])
@pytest.mark.parametrize(
    "problem", [{"standardize": False}, {"intercept": False}, {"model": "a exp(b v) + c u"}]
)
def test_fits_by_other_optimizers(optimizer, problem):
    assert_retraced(fitted(method=Method(optimizer), **problem), 1e-5)


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize(("rows", "size"), [(6, 1), (32, 5), (50, 32), (10_007, 40)])
def test_minibatches_have_the_very_same_rows(sampler, rows, size):
    names = assert_retraced(fitted(rows, Batching(size, sampler, seed=11)))
    drawn = gdviz.draw_batches(rows, size, sampler, count=45, seed=11)
    assert [names["batch"](step) for step in range(45)] == [each.tolist() for each in drawn]


@pytest.mark.parametrize(
    "name", ['\'"""\nraise SystemExit #\\', "coding: utf-7 +AAo-raise", "a\rraise", "키 {0}\x00"]
)
def test_a_columns_name_stays_text(name, tmp_path):
    for result in fitted(names=(name, "v", "y")), fitted(names=("u", "v", name)):
        assert_retraced(result)
        tree = ast.parse("".join(script(result)).encode())
        assert not any(isinstance(node, ast.Raise) for node in ast.walk(tree))


@pytest.mark.parametrize("model", ["a exp(b x)", "exp(a + b x)", "a + b x + c x^2"])
@pytest.mark.parametrize("batching", [None, Batching(4)])
def test_fits_over_calendar_years(model, batching):
    x = np.arange(1990.0, 2021)
    problem = FitProblem(
        Table({"x": x, "y": np.exp(0.05 * (x - 1990)) + np.sin(x) / 9}), model=model
    )
    plan = FitOptions(max_steps=30)
    assert_retraced(
        FittingResult.of(FittingScene(problem, plan), fit(problem, plan, batching)), 1e-6
    )


@pytest.mark.parametrize("ascend", [False, True])
def test_an_l1_penalty_is_retraced(ascend):
    methods = [Method(name, 0.1) for name in ("gd", "momentum", "adam")]
    formula = "-" * ascend + "((x-2)^2 + (y-1)^2)"
    methods.append(Method(lr=0.1, schedule="cosine"))
    result = descent(formula, (-1, 3), *methods, steps=500, l1=3, ascend=ascend)
    for path in assert_retraced(result)["paths"]:
        assert path[-1] == pytest.approx([0.5, 0], abs=1e-4)


@pytest.mark.parametrize("sign", ["", "-"])
def test_the_textbook_steps_are_retraced(sign):
    methods = [
        Method("line-search", settings={"c1": 0.1, "shrink": 0.7}),
        Method("line-search", search="exact"),
        Method("line-search", search="wolfe", settings={"c2": 0.2}),
        Method("newton", settings={"damping": 0.1}),
        Method("trust-region", settings={"radius": 0.1}),
        *map(Method, ("coordinate", "l-bfgs", "slsqp")),
    ]
    formula = f"{sign}(x - ln(x) + y ln(y) + x y / 4)"
    assert_retraced(descent(formula, (3, 0.9), *methods, ascend=bool(sign)))


@pytest.mark.parametrize("more", [{}, {"l1": 0.5}, {"ascend": True}, {"subject_to": "x >= 0.5"}])
def test_a_script_draws_the_same_noise(more):
    methods = Method(lr=0.1, schedule="cosine"), Method("adam", 0.1)
    assert_retraced(descent("x^2 + y^2 + sin(z)", (1, 2, 3), *methods, noise=2, seed=2**62, **more))


@pytest.mark.parametrize("subject_to", ["x^2 + y^2 <= 1", "y >= x^2; x + y = 1"])
def test_slsqp_is_retraced_under_constraints(subject_to):
    assert_retraced(descent("(x-2)^2 + 3(y-1)^2", (0, 0), Method("slsqp"), subject_to=subject_to))
