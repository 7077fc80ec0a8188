"""Random calls of `descend` and `fit`, in which features meet, and what each must satisfy."""

import contextlib
import functools
import math
import pickle
import tempfile
from pathlib import Path

import numpy as np

import gdviz
from gdviz.export.web import pages
from gdviz.export.writing import export, request
from gdviz.figures.figure import offered
from gdviz.model.base.arrays import no_progress
from gdviz.model.base.settings import fields_of
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.labs import LAB_TITLES, lab_named
from gdviz.model.optimize import OPTIMIZERS
from gdviz.render.application import application

BAD = (None, -1, 0, 1e308, 1e-320, math.nan, math.inf, True, "", "a", [], [[1]], {}, 10**30, 2.5)
ROWS = np.arange(24)
TABLE = {
    "u": np.sin(ROWS),
    "v": ROWS % 5 * 100.0,
    "same": np.ones(24),
    "site": ["N", "S", "$E"] * 8,
    "y": np.cos(ROWS) + ROWS / 9,
    "pair": ["no", "yes"] * 12,
    "split": np.sin(ROWS) > 0,
    "rare": ["a"] * 12 + ["b"] * 11 + ["c"],
}
METHOD = {
    "optimizer": [name for name in OPTIMIZERS if name != "custom"],
    "lr": [0.1, 1e-9, 5, 1e200],
    "schedule": ["cosine", "inverse"],
    "eps": [0, 1e9],
    "l1": [0.1, 1e6],
    "seed": [3, 2**63 - 1],
}
# For each function, the keywords that every call has, and those that some have.
KEYWORDS = {
    "descend": (
        {
            "f": ["(x-2)^2 + 3(y-1)^2", "|x| + x y", "ln x + sqrt(y)", "x + y"],
            "start": [(0, 0), (1, 1), (0.3, 0.4), (-3, 1e150)],
            "max_steps": [0, 1, 40, 40, 40],
        },
        {
            **METHOD,
            "subject_to": ["x^2 + y^2 <= 1", "0 <= x <= 1; y = 1", "y >= x^2", "x >= 1; x <= 1"],
            "handling": ["projection", "frank-wolfe", "penalty", "barrier"],
            "noise": [0.5, 1e300],
            "ascend": [True],
            "search": ["exact", "wolfe"],
        },
    ),
    "fit": (
        {
            "target": ["y", "y", "pair", "split", "rare", "same"],
            "features": ["u", ["u", "v"], ["u", "site"], "site", ["u", "same"], []],
            "max_steps": [0, 1, 40, 40, 40],
        },
        {
            **METHOD,
            "loss": list(LOSSES),
            "layers": [(), 1, (3, 2)],
            "start": [{"intercept": each} for each in (3, -1e308, 1e150)] + [{"W1[1,1]": 1e200}],
            "degree": [2, 9],
            "l2": [0.1, 1e100, 1e-9],
            "validation": [0.01, 0.25, 0.9],
            "early_stopping": [True],
            "batch": [1, 5, 24],
            "intercept": [False],
            "standardize": [False],
            "textbook": [True],
        },
    ),
}
EXPORT = {
    "step": [0, 1],
    "predict": [True],
    "log_steps": [True],
    "caption": [True],
    "theme": ["print", "dark"],
    "title": ["", "$x^2$ <b>", "$"],
    "limits": [(-1, 1, -1, 1), (1, 2, 1e-300, 1e300)],
    "run_names": [["$a$"], ["a", "b"]],
    "annotations": [[{"text": "a", "at": (0, 0), "to": (1e300, -1)}]],
    "panel": [1, 2],
    "font_size": [8],
}
BRIEF_PAGE = pages.Allowance(bytes=1e5, seconds=0.1, own_stops=3, other_stops=2)
MARKUP = "</script></title><b>"
VIEW_VALUES = (True, False, -1, 0, 1, 7, 10**6, "x", "l1", "W9[1,1]", (0, 0), (9, 1), ("x", "z"))


def some_of(choices, chance, share):
    picked = {
        name: chance.choice(each) for name, each in choices.items() if chance.random() < share
    }
    if chance.random() < 0.1:
        picked[chance.choice(list(choices))] = chance.choice(BAD)
    return picked


def random_call(function, chance):
    always, sometimes = KEYWORDS[function]
    keywords = {name: chance.choice(each) for name, each in always.items()}
    keywords |= some_of(sometimes, chance, 0.22)
    return function, keywords, some_of(EXPORT, chance, 0.12), chance.random()


def outcome_of(function, keywords):
    return gdviz.fit(TABLE, **keywords) if function == "fit" else gdviz.descend(**keywords)


def check_call(call):
    """The result prints, pickles, runs the same from its scene, exports, and draws some figure."""
    function, keywords, choices, which = call
    outcome = outcome_of(function, keywords)
    assert str(pickle.loads(pickle.dumps(outcome))) == str(outcome)
    document, result = outcome._document, outcome._result
    try:
        again = scene_file.loads(scene_file.dumps(document)).solve()
    except gdviz.InputError as error:
        raise AssertionError("Its own scene is refused.") from error
    np.testing.assert_array_equal(again.runs[0].path[-1], result.runs[0].path[-1])
    for name in ("a.json", "a.csv"):
        save(document, result, name)
    draw(document, result, which, choices)
    save(document, result, "a.py")


def save(document, result, name, **choices):
    with tempfile.TemporaryDirectory() as folder:
        export(document, result, *request(Path(folder, name), choices, document), no_progress)


def figure_of(document, result, which):
    """One of the figures on offer: the first if `which` is 0, and the last if it is near 1."""
    application(display=False)
    figures = [each.name for main in (True, False) for each in offered(document.lab, result, main)]
    return figures[int(which * len(figures))]


def draw(document, result, which, choices):
    plot = figure_of(document, result, which)
    save(document, result, "a.png", plot=plot, size=(640, 400), **choices)


def random_page(chance):
    """An example or a random call, with some choices of export and a figure."""
    lab = chance.choice(list(LAB_TITLES))
    source = chance.choice([(lab, chance.choice(list(examples(lab)))), *KEYWORDS])
    source = random_call(source, chance)[:2] if source in KEYWORDS else source
    return source, some_of(EXPORT, chance, 0.12), chance.random()


def check_page(call):
    """A web page is written, and no text of the user's becomes markup in it."""
    (name, which_one), choices, which = call
    if name in KEYWORDS:
        document = outcome_of(name, which_one)._document
    else:
        document = examples(name)[which_one].document()
    document = document.changed({"title": MARKUP, "note": MARKUP})
    result = document.solve()
    _, options = request("a.html", {"plot": figure_of(document, result, which), **choices})
    assert MARKUP not in pages.scene_page(document, result, options, allowance=BRIEF_PAGE)


def random_view(chance):
    """A lab, and values for some keys of its view, as a scene file written by hand might have."""
    lab = chance.choice(list(LAB_TITLES))
    keys = [key for key in fields_of(lab_named(lab).view) if chance.random() < 0.6]
    return lab, {key: chance.choices(VIEW_VALUES, k=3) for key in keys}, chance.random()


def check_view(call):
    """Whatever values a view accepts, it can be drawn."""
    lab, values, which = call
    document = opening_document(lab)
    for key, candidates in values.items():
        for value in candidates:
            with contextlib.suppress(gdviz.InputError):
                document = document.changed({f"view.{key}": value})
    draw(document, document.solve(), which, {})


# For each target of the fuzzer, what makes a random input and what checks it.
CALLS = {
    **{name: (functools.partial(random_call, name), check_call) for name in KEYWORDS},
    "view": (random_view, check_view),
    "page": (random_page, check_page),
}
