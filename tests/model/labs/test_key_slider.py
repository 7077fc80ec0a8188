import pytest

from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.labs import LAB_TITLES, lab_named
from gdviz.model.labs.key_slider import KeySlider


def slider_of(document):
    return lab_named(document.lab).key_slider(document.solve(), document.view)


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_a_slider_reads_back_what_it_wrote(lab):
    document = opening_document(lab)
    slider = slider_of(document)
    values = slider.values(25)
    assert slider.value in values
    assert 10 <= len(values) <= 30
    for value in (values[0], values[-1]):
        assert slider_of(document.changed(slider.changes(value))).value == value


def test_the_rate_reaches_past_the_stability_limit():
    document = opening_document("curve").changed(
        {"scene.formula": "5x^2", "scene.runners.0.lr": 0.05}
    )
    values = slider_of(document).values(25)
    assert values[0] < 0.01 and 2 / 10 < values[-1] < 0.3


def test_the_best_step_and_the_limit_are_on_offer_exactly():
    document = opening_document("conditioning").changed({"scene.kappa": 3, "scene.eta": 0.05})
    values = slider_of(document).values(25)
    assert pytest.approx(2 / (9 + 1)) in values
    assert pytest.approx(2 / 9) in values


def test_an_optimizer_with_no_rate_has_no_slider():
    assert slider_of(examples("surface")["nelder-mead"].document()) is None


@pytest.mark.parametrize(
    ("value", "span", "wanted"), [(0, (1, 100), [0, 1, 10, 100]), (1, (1, 1), [1])]
)
def test_a_value_of_zero_and_a_span_of_nothing(value, span, wanted):
    assert KeySlider("", value, span, dict).values(3) == wanted
