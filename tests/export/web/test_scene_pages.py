"""Pages of scenes, driven in a real browser."""

import io
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import gdviz
from gdviz.export.options import Options
from gdviz.export.web import scenes
from gdviz.export.web.pages import ONE_SCENE, scene_page
from gdviz.export.web.shapes import Shapes
from gdviz.figures import figure as figures
from gdviz.figures.figure import Figure, chosen, offered
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.labs import LAB_TITLES, lab_named
from gdviz.render.chart import Chart
from gdviz.render.marks import Picture
from gdviz.render.text.language import set_language
from tests.export.reading import assert_trail_reaches, bowl, write
from tests.export.web.visitor import tape_of

# Of a picture's million pixels. A moving point that is one step off makes several hundred differ.
FORGIVEN = 40
QUICK = replace(ONE_SCENE, own_stops=9, other_stops=2)
ALONE = replace(QUICK, own_stops=3, other_stops=0)
HOSTILE = '</title></script><img src=x onerror="alert(1)"> $tape &amp; <!--'


def page_of(document, folder, allowance=QUICK, **choices):
    path = folder / "page.html"
    text = scene_page(document, document.solve(), Options(**choices), allowance=allowance)
    path.write_text(text, "utf-8")
    return path


def shown(document):
    result = document.solve()
    return [chosen(document.lab, result, document.view, main) for main in (True, False)]


def takes_of(path):
    return tape_of(path.read_text("utf-8"))[-1]["pages"][0]["scene"]["takes"]


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_a_page_shows_what_the_png_shows(visit, few_values, tmp_path, lab):
    document = opening_document(lab)
    result = document.solve()
    visitor = visit(page_of(document, tmp_path))
    assert result.verdict() in visitor.text("#verdicts")
    assert visitor.page.locator("#formula img").first.evaluate("image => image.naturalWidth")
    visitor.press("Home", "ArrowRight")
    step = visitor.step
    assert 0 < step < result.steps
    for place, figure in enumerate(shown(document)):
        assert visitor.unlike_png(place, figure, document, step) <= FORGIVEN
    assert visitor.unlike_png(0, shown(document)[0], document, 0) > FORGIVEN

    visitor.press("End")
    slider = lab_named(lab).key_slider(result, document.view)
    values = slider.values(3)
    place = 0 if values[0] != slider.value else len(values) - 1
    assert visitor.slide_to(place) == pytest.approx(values[place], rel=1e-3)
    moved = document.changed(slider.changes(values[place]))
    assert moved.solve().verdict() in visitor.text("#verdicts")
    assert visitor.unlike_png(0, shown(moved)[0], moved, None) <= FORGIVEN


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_figure_is_replayed(visit, tmp_path, lab):
    document = opening_document(lab)
    result = document.solve()
    main, _ = shown(document)
    pages = {each.name: [each] for each in offered(lab, result, True) if each != main}
    for plot, pictured in (pages | {"all": [main, *offered(lab, result, False)]}).items():
        visitor = visit(page_of(document, tmp_path, replace(ALONE, own_stops=2), plot=plot))
        visitor.press("End")
        for place, figure in enumerate(pictured):
            assert visitor.unlike_png(place, figure, document, None) <= FORGIVEN, figure.name


def test_the_trail_on_a_page_is_where_the_mathematics_puts_it(visit, few_values, tmp_path):
    visitor = visit(write(bowl(), tmp_path / "bowl.html", step=3))
    assert visitor.step == 3
    visitor.press("ArrowRight")
    assert_trail_reaches(np.array(visitor.picture(0, (1280, 1024)).convert("RGB")), 4)


def test_the_kappa_page_is_small_and_has_every_step_of_25_values(visit, tmp_path):
    path = write(opening_document("conditioning"), tmp_path / "kappa.html")
    assert path.stat().st_size < 4e6
    assert [len(take["stops"]) for take in takes_of(path)] == [51] * 25
    visitor = visit(path)
    assert visitor.slide_to(0) == 1
    visitor.page.get_by_role("slider", name="Condition number κ").press("End")
    assert visitor.text("#value") == "100"
    # At the best step, each one leaves (κ² − 1)/(κ² + 1) of the distance.
    assert f"{(9999 / 10001) ** 50:.2f}" in visitor.text("#verdicts")


def test_playback_has_the_windows_keys(visit, tmp_path):
    document = bowl(**{"scene.limits.max_steps": 3})
    visitor = visit(page_of(document, tmp_path, replace(ALONE, own_stops=9)))
    assert visitor.text("#counter") == "step 3 / 3"
    visitor.press("ArrowLeft")
    assert visitor.step == 2
    visitor.press("Home", "ArrowLeft")
    assert visitor.step == 0
    visitor.press("]", "]", "]", "[", "Space")
    assert visitor.page.input_value("#speed") == "2"
    visitor.page.wait_for_selector("#play[aria-pressed=false]")
    assert visitor.step == 3
    visitor.press("l", "Space")
    for step in (3, 0):
        visitor.page.get_by_text(f"step {step} / 3").wait_for()
    visitor.page.get_by_role("button", name="Go to the start").click()
    assert visitor.page.get_attribute("#play", "aria-pressed") == "false"
    # A slider in focus takes an arrow key itself, and the page must not take it again.
    visitor.page.get_by_role("slider", name="Step").press("ArrowRight")
    assert visitor.step == 1


def test_a_korean_page_fits_a_phone(visit, few_values, tmp_path):
    set_language("ko")
    path = page_of(opening_document("regression"), tmp_path)
    visitor = visit(path, viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    assert visitor.text("#name") == "학습률"
    assert visitor.page.get_attribute("html", "lang") == "ko"
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360
    assert visitor.page.locator("canvas").first.bounding_box()["width"] == 360
    visitor.page.tap("#first")
    assert visitor.page.input_value("#step") == "0"


def test_the_users_text_stays_text(visit, tmp_path):
    document = replace(bowl(), title=HOSTILE, note=HOSTILE)
    visitor = visit(page_of(document, tmp_path, ALONE))
    assert visitor.page.title() == visitor.text("h1") == visitor.text("#text") == HOSTILE
    assert visitor.page.locator("img:not(#formula img)").count() == 0


def test_a_long_run_keeps_within_its_bytes(qapp, tmp_path):
    document = opening_document("conditioning").changed({"scene.steps": 10**5, "scene.kappa": 90})
    path = page_of(document, tmp_path, replace(ONE_SCENE, bytes=1e5))
    assert path.stat().st_size < 2e5
    for take in takes_of(path):
        steps = [stop[0] for stop in take["stops"]]
        assert (steps[0], steps[-1]) == (0, 10**5)


def test_a_pixel_map_that_changes_at_each_step_keeps_within_its_bytes(visit, monkeypatch, tmp_path):
    def noise(frame):
        seed = frame.step, int(1e6 * frame.result.runs[0].method.lr)
        shades = np.random.default_rng(seed).integers(0, 256, (100, 100, 1), np.uint8)
        colours = np.dstack([shades, shades, shades, np.full_like(shades, 255)])
        return [Chart((0, 1, 0, 1), marks=[Picture(colours, (0, 1, 0, 1))])]

    maps = Figure("noise", "Noise", noise, main=True)
    monkeypatch.setattr(figures, "figures_of", lambda lab: (maps, replace(maps, main=False)))
    path = page_of(bowl(), tmp_path, replace(ONE_SCENE, bytes=4e5))
    assert path.stat().st_size < 5.5e5
    assert len(takes_of(path)) > 2
    assert visit(path).unlike_png(0, maps, bowl(), None) <= FORGIVEN


def test_a_value_that_is_too_slow_to_solve_is_left_out(qapp, few_values, monkeypatch, tmp_path):
    clock, usual = [0.0], Document.solve

    def solve(document, progress=lambda share: None):
        while document.scene.runners[0].lr > 1:
            clock[0] += 1
            progress(0.0)
        return usual(document)

    monkeypatch.setattr(scenes, "time", SimpleNamespace(process_time=lambda: clock[0]))
    monkeypatch.setattr(Document, "solve", solve)
    # On x² + y² the limit is 1, so the slider would reach from 0.01 to 1.3.
    assert [take["value"] for take in takes_of(page_of(bowl(), tmp_path))] == ["0.01", "0.1"]


@pytest.mark.parametrize("fault", [KeyboardInterrupt, MemoryError])
def test_a_fault_within_a_call_from_qt_is_not_swallowed(qapp, monkeypatch, fault):
    def outline(*arguments, **keywords):
        raise fault

    monkeypatch.setattr(Shapes, "outline", outline)
    with pytest.raises(fault):
        scene_page(bowl(), bowl().solve(), Options(), allowance=ALONE)


def test_the_secant_slides_without_a_new_run(qapp, few_values, tmp_path):
    takes = takes_of(page_of(examples("curve")["secant"].document(), tmp_path))
    assert takes[0]["value"] == "0.001"
    assert len({take["stops"][0][2][0] for take in takes}) == len(takes)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_notebook_shows_the_player_or_else_the_picture(visit, tmp_path, scripts):
    run = gdviz.descend("x^2 + y^2", (1, 2), lr=0.25, max_steps=4)
    cell, path = run._repr_html_(), tmp_path / "notebook.html"
    assert len(cell) < 1e6
    path.write_text(f'<!doctype html><link rel="icon" href="data:,">{cell}', "utf-8")
    page = visit(path, java_script_enabled=scripts).page
    if scripts:
        player = page.frame_locator("iframe")
        player.get_by_role("button", name="Step back").click()
        assert player.locator("#counter").inner_text() == "step 3 / 4"
        caption, frame = (
            each.bounding_box() for each in (player.locator("#caption"), page.locator("iframe"))
        )
        assert 0 < frame["y"] + frame["height"] - caption["y"] - caption["height"] < 30
    assert page.locator("img").count() == (not scripts)
    assert Image.open(io.BytesIO(run._repr_png_())).size == (960, 540)
