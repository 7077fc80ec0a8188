import functools
import xml.etree.ElementTree as ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import gdviz
from gdviz.figures.figure import offered
from gdviz.model.documents.examples import opening_document
from gdviz.model.labs import LAB_TITLES
from tests.export.reading import assert_trail_reaches, bowl, picture, write

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"


def words(path):
    return [node.text for node in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.qt_log_ignore(".*", extend=True)  # Qt's SVG reader skips clipping, and says so.
@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
@pytest.mark.parametrize(("step", "shown"), [(None, 3), (6, 6), ("end", 99)])
def test_the_path_is_where_it_should_be(tmp_path, suffix, step, shown):
    path = write(bowl(**{"view.step": 3}), tmp_path / f"figure.{suffix}", step=step)
    assert_trail_reaches(picture(path), shown)


def test_a_png_has_the_size_and_resolution_asked_for_and_scales_as_a_whole(tmp_path):
    large = write(bowl(), tmp_path / "large.png", size="2403x1503", dpi=300)
    small = write(bowl(), tmp_path / "small.png", size=(801, 501))
    with Image.open(large) as image:
        assert image.size == (2403, 1503)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        shrunk = np.array(image.convert("RGB").reduce(3), dtype=int)
    assert np.abs(shrunk - picture(small)).mean() < 2


def test_drawings_hold_text_and_paths_but_no_bitmap(tmp_path):
    svg = write(bowl(), tmp_path / "a.svg", plot="all", caption=True)
    assert not list(ElementTree.parse(svg).iter(f"{SVG}image"))
    assert {"x", "y", "step", "start", "Gradient descent, rate 0.1"} <= set(words(svg))
    pdf = write(bowl(), tmp_path / "a.pdf", caption=True, size=(1200, 900), dpi=300)
    with pypdfium2.PdfDocument(pdf) as document:
        (page,) = document
        assert page.get_size() == (4 * 72, 3 * 72)
        assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in {each.type for each in page.get_objects()}
        text = page.get_textpage().get_text_bounded()
    assert "^" not in text  # The formula is typeset.
    for part in ("(-3, 1)", "0.1", "minimum"):
        assert part.replace(" ", "") in "".join(text.split())


@pytest.mark.parametrize(
    ("theme", "corner"),
    [("light", (255, 255, 255, 255)), ("dark", (20, 23, 29, 255)), ("transparent", (0, 0, 0, 0))],
)
def test_backgrounds(tmp_path, theme, corner):
    with Image.open(write(bowl(), tmp_path / "a.png", theme=theme, size=(320, 180))) as image:
        assert image.convert("RGBA").getpixel((0, 0)) == corner


@pytest.mark.parametrize("size", [(300, 900), (1500, 200), (400, 400)])
def test_nothing_runs_off_the_page(tmp_path, size):
    formula = "0.0000000001(" + "+".join(f"(x-{n}/97)^2" for n in range(30)) + "+y^2) - 1.234567e-5"
    runners = [{"optimizer": name} for name in ("gd", "adam", "lion", "nesterov", "radam")]
    settings = {"beta1": 0.123, "beta2": 0.456, "epsilon": 0.001, "weight_decay": 0.25}
    runners.append({"optimizer": "adamw", "settings": settings, "schedule": "warmup-cosine"})
    document = bowl(**{"scene.formula": formula, "scene.runners": runners})
    for plot in ("main", "all"):
        choices = {"size": size, "plot": plot, "caption": True}
        pixels = picture(write(document, tmp_path / "a.png", **choices))
        assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) == 255
    written = "".join(words(write(document, tmp_path / "a.svg", **choices)))
    # A formula is typeset, unless one of its terms is wider than the page.
    assert (formula.replace(" ", "") in written.replace(" ", "")) == (size[0] < 1500)
    assert "…" not in written


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_figure_of_every_lab(tmp_path, lab):
    document = opening_document(lab)
    figures = functools.partial(offered, lab, document.solve())
    names = ["all", *(figure.name for figure in figures(True) + figures(False))]
    drawn = [write(document, tmp_path / f"{name}.svg", plot=name) for name in names]
    assert all(words(path) for path in drawn)
    assert len({path.read_bytes() for path in drawn}) == len(names)


def test_users_text_stays_text_in_svg(tmp_path):
    name = '<script>&"\x0b</text>'
    gdviz.fit({name: [1, 2, 3], "y": [2, 4, 7]}).save(tmp_path / "a.svg", plot="all", caption=True)
    assert not list(ElementTree.parse(tmp_path / "a.svg").iter(f"{SVG}script"))
    assert any("<script>&" in text for text in words(tmp_path / "a.svg"))


def test_a_notebook_gets_the_figure(tmp_path):
    (tmp_path / "inline.png").write_bytes(gdviz.descend("x^2 + y^2", (1, 1))._repr_png_())
    assert picture(tmp_path / "inline.png").shape == (540, 960, 3)


@pytest.mark.parametrize(
    ("name", "choices", "complaint"),
    [
        ("a.jpeg", {}, "names no format"),
        ("a", {}, "names no format"),
        ("a.png", {"size": (0, 10)}, "size must be at least 16"),
        ("a.png", {"size": "huge"}, "1280x720"),
        ("a.png", {"size": (16000, 16000)}, "million pixels"),
        ("a.png", {"plot": "los"}, "Did you mean loss"),
        ("a.png", {"capton": True}, "Did you mean caption"),
        ("a.png", {"step": -1}, "step must be at least 0"),
        ("a.mp4", {"theme": "transparent"}, "cannot be transparent"),
        ("a.gif", {"fps": 60}, "at most 50"),
    ],
)
def test_mistakes(tmp_path, name, choices, complaint):
    with pytest.raises(gdviz.InputError, match=complaint):
        gdviz.descend("x^2 + y^2", (1, 1)).save(tmp_path / name, **choices)
    assert not list(tmp_path.iterdir())


def test_a_caption_names_every_kappa_side_by_side(tmp_path):
    gdviz.conditioning(compared=(2, 5, 30)).save(tmp_path / "a.svg", caption=True)
    caption = "".join(words(tmp_path / "a.svg")).partition("·")[2]
    assert "κ = 2, 5, 30" in caption
    assert all(f"κ² = {square}: " in caption for square in (4, 25, 900))
