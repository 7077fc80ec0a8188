import pytest

from gdviz.model.documents.examples import opening_document
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons.markup import LatexSpan, TextSpan, paragraphs
from gdviz.model.lessons.quantities import END, QUANTITIES, Placeholder, measure


def test_each_kind_of_piece():
    assert paragraphs("A **rate** $x^{steps}$: {point#2@end:6}\n\n$$\ny\n$$ so") == (
        (
            *(TextSpan("A "), TextSpan("rate", bold=True), TextSpan(" "), LatexSpan("x^{steps}")),
            *(TextSpan(": "), Placeholder("point", 2, END, 6)),
        ),
        (LatexSpan("y", displayed=True),),
        (TextSpan(" so"),),
    )


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $6.",
        "x**2 + y**2",
        "<img src='a.png'> <b>bold</b> [link](page.html)",
        "{unknown} {steps.__class__} {0} {steps!r} {steps:>99}",
        "$" + "x" * 700 + "$",
    ],
)
def test_what_is_no_markup_stays_as_typed(text):
    (line,) = paragraphs(text)
    assert "".join(piece.text for piece in line) == text


def test_a_backslash_turns_markup_off():
    (line,) = paragraphs(r"\$x\$ \{steps}")
    assert "".join(piece.text for piece in line) == "$x$ {steps}"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (12345, "12,345"),
        (-1.23456e-7, "−1.235e−7"),
        ([0.5, -2], "(0.5, −2)"),
        ([0.0] * 13, f"({'0, ' * 12}…)"),
        (float("inf"), "∞"),
        (None, "—"),
    ],
)
def test_how_numbers_are_written(value, text):
    assert Placeholder("value").format(value) == text


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_quantity_has_a_value_in_its_own_labs_alone(lab):
    document = opening_document(lab)
    wanted = [Placeholder(name, run, 0) for name in QUANTITIES for run in (1, 8)]
    found = measure(wanted, document, document.solve())
    valued = {each.name for each, value in found.items() if value is not None}
    own = {name for name, quantity in QUANTITIES.items() if lab in quantity.labs}
    # Plain descent has one rate, and no lab opens with a constraint or with rows held out.
    absent = {"axis_rates", "multipliers"} | (set() if lab == "network" else {"validation_loss"})
    if lab == "minibatch":  # It opens on a line, which has no classes.
        absent |= {"accuracy", "mistakes"}
    assert valued == own - absent
    assert all(value is None for each, value in found.items() if each.run == 8)


@pytest.mark.parametrize(
    ("lab", "changes"),
    [
        ("curve", {"scene.runners.0.lr": 1e9}),
        ("curve", {"scene.formula": "ln x", "scene.start": (-1,)}),
        ("surface", {"scene.runners.0.lr": 1e9}),
        ("surface", {"scene.runners.0.optimizer": "nelder-mead"}),
        ("conditioning", {"scene.eta": 1e9, "scene.momentum": True}),
        ("regression", {"scene.plan.method.lr": 1e9}),
        ("minibatch", {"scene.plan.method.lr": 1e9, "view.step": None}),
        ("minibatch", {"scene.plan.max_steps": 0}),
    ],
)
def test_every_quantity_can_be_written_for_a_broken_run(lab, changes):
    document = opening_document(lab).changed(changes)
    wanted = [Placeholder(name, run) for name in QUANTITIES for run in (1, 2)]
    for placeholder, value in measure(wanted, document, document.solve()).items():
        assert placeholder.format(value)
