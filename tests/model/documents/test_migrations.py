"""What was saved in format 1 gives the run that it gave."""

import json
from math import e, exp
from pathlib import Path

import pytest

from gdviz import InputError
from gdviz.model.documents import scene_file
from gdviz.model.documents.migrations import FORMAT, migrated
from gdviz.model.fitting.parts.models import typed_model
from gdviz.model.formula import parse_function
from gdviz.model.lessons import file as lesson_file
from gdviz.model.optimize import Method
from gdviz.model.tables import Table

# Each text with what the last gdviz of format 1 made of it. Never edit the file.
READINGS = json.loads(
    (Path(__file__).parents[2] / "cases" / "format-1-readings.json").read_text("utf-8")
)


def scene_of(**scene):
    return migrated({"format": 1, "scene": scene})["scene"]


def test_every_recorded_text_is_read_as_it_was():
    for kind, text, columns, expected in READINGS:
        if kind == "formula":
            formula = parse_function(scene_of(formula=text)["formula"])
            found = [str(formula.expression), formula.variables, formula.parameters]
        elif kind == "model":
            problem = scene_of(problem={"model": text, "table": dict.fromkeys(columns)})["problem"]
            model = typed_model(problem["model"], tuple(columns), columns[-1])
            found = [str(model.formula.expression), model.names, model.inputs]
        else:
            text_today = scene_of(runners=[{"rule": text}])["runners"][0]["rule"]
            rule = Method("custom", rule=text_today).definition.rule
            found = [str([line.expression for line in rule.equations]), rule.state, rule.settings]
        assert [found[0], *map(list, found[1:])] == expected, text


@pytest.mark.parametrize(
    ("saved", "today"),
    [
        ("ax^2  +  sin2x", "ax^2  +  sin2x"),
        (r"f(w,b) = \frac{w}{2} + e^b", r"f(w,b) = \frac{w}{2} + e^b"),
        ("e^2x", "e^2 x"),
        ("a*exp(-rate*x)", "a*exp(-r a t e*x)"),
        ("E^x + x(2)", '"E"^x + x (2)'),
        ("f(x) = x_1^2", "f(x) = x1^2 + 0 x"),
    ],
)
def test_only_what_would_be_read_differently_is_respelt(saved, today):
    assert scene_of(formula=saved)["formula"] == today


def curve(formula, format=1):
    return scene_file.loads(f'format = {format}\nlab = "curve"\nscene.formula = "{formula}"')


def test_a_scene_keeps_its_values_and_is_saved_in_todays_format():
    document = curve("e^2x + abx")
    assert document.scene.parameters == {"a": 1, "b": 1}
    assert document.scene.function.values([[3]]) == pytest.approx(e**2 * 3 + 3)
    assert scene_file.dumps(document).startswith(f"format = {FORMAT}")
    assert scene_file.loads(scene_file.dumps(document)) == document
    assert curve("e^2x", format=2).scene.function.values([[3]]) == pytest.approx(exp(6))


@pytest.mark.parametrize("formula", ["erf(x)", "x +", "", "∑ x"])
def test_what_format_1_refused_is_still_refused(formula):
    with pytest.raises(InputError):
        curve(formula)


@pytest.mark.parametrize("kind", [dict, Table], ids=["file", "autosave"])
def test_a_model_keeps_its_target_and_coefficients(kind):
    table = kind({"area": [1.0, 2.0], "Price": [3.0, 5.0], "year": [1.0, 9.0]})
    problem = {"table": table, "target": "year", "model": "price = ab area"}
    values = {"format": 1, "lab": "regression", "scene": {"problem": problem}}
    problem = scene_file.document_from(values).scene.problem
    assert (problem.target, problem.names) == ("year", ("a", "b"))


def test_a_rule_keeps_its_settings():
    runner = {"optimizer": "custom", "rule": "x -= gain² eps g", "settings": {"gain²": 3, "p": 2}}
    values = {"format": 1, "lab": "curve", "scene": {"formula": "x^2", "runners": [runner]}}
    method = scene_file.document_from(values).scene.runners[0]
    assert list(method.values.values())[:2] == [3, 2]


def test_a_lessons_pages_and_answers_are_migrated():
    lesson = lesson_file.loads(
        'format = 1\n[[pages]]\nlab = "curve"\nscene.formula = "e^2x"\n'
        'then.scene.formula = "e^3x"\n'
        '[[pages]]\nlab = "regression"\nscene.problem.model = "abx"\n'
        'then = { lab = "curve", scene.formula = "e^4x" }'
    )
    first, second = lesson.pages
    scenes = first.document.scene, first.outcome.scene, second.outcome.scene
    assert [scene.formula for scene in scenes] == ["e^2 x", "e^3 x", "e^4 x"]
    assert second.document.scene.problem.names == ("a", "b")


def test_a_rules_y_is_still_a_slider():
    runner = '{optimizer = "custom", lr = 0.1, rule = "x = x - lr yg/(y)^2", settings = {y = 2}}'
    text = f'format = 1\nlab = "surface"\nscene = {{start = [1, 1], runners = [{runner}]}}'
    assert scene_file.loads(text).solve().runs[0].path[1] == pytest.approx([0.9, 0.8])


@pytest.mark.parametrize(
    ("saved", "names"),
    [(r"x + a_b\ell", ("x", "a_bl")), (r'x + "a\hat b"', ("x", "ab_{hat}")), (r"\ell x", "lx")],
)
def test_a_latex_letter_still_joins_the_name_before_it(saved, names):
    assert parse_function(scene_of(formula=saved)["formula"]).names == tuple(names)


def test_only_format_1_may_leave_out_a_parameters_value():
    assert curve("a x^2").scene.parameters == {"a": 1}
    with pytest.raises(InputError, match=r"No value is given for x2. Did you mean x\^2"):
        curve("3x2 + x", format=2)


def test_a_polynomial_that_rounding_spoils_still_runs_and_says_so():
    times = [1.7e9 + 60 * minute for minute in range(20)]
    problem = {"table": {"t": times, "y": [k * k for k in range(20)]}, "model": "a t^2 + b t + c"}
    values = {"lab": "regression", "scene": {"problem": problem}}
    document = scene_file.loads(scene_file.dumps(scene_file.document_from({"format": 1} | values)))
    assert "nearer origin" in document.solve().fit.notes[0]
    retyped = document.changed({"scene": document.scene.with_model("c + b t + a t^2")})
    for refused in (retyped, scene_file.document_from({"format": 2} | values)):
        with pytest.raises(InputError, match="nearer origin"):
            refused.solve()
