"""Figures for a paper, measured in the files that are written."""

import itertools
import xml.etree.ElementTree as ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageColor

import gdviz
from gdviz.cli import main
from gdviz.export.options import Options
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.labs import LAB_TITLES
from gdviz.render.theme import PRINT
from tests.export.reading import bowl, picture, write

pytestmark = pytest.mark.usefixtures("qapp")
COLUMN = {"size": "8.5x6.5cm", "font_size": 8}


def words(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def pdf_text(path):
    """The page's size, its text, and the size of each piece of that, in points."""
    with pypdfium2.PdfDocument(path) as document:
        page = document[0]
        texts = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        sizes = [each.get_font_size() * np.hypot(*each.get_matrix().get()[:2]) for each in texts]
        return page.get_size(), page.get_textpage().get_text_bounded(), sizes


def map_size(path):
    """The width and height of the tinted map, as shares of the picture's."""
    tinted = np.ptp(picture(path).astype(int), axis=2) > 8
    spans = []
    for axis in (0, 1):
        filled = tinted.mean(axis=axis) > 0.3
        spans.append(max(len(list(run)) for full, run in itertools.groupby(filled) if full))
    return spans[0] / tinted.shape[1], spans[1] / tinted.shape[0]


@pytest.mark.parametrize(
    ("text", "inches"),
    [
        ("2.54x5.08cm", (1, 2)),
        ("2,54 × 5,08 CM", (1, 2)),
        ("25.4mm x 2in", (1, 2)),
        ("3.5x2 inches", (3.5, 2)),
        ("72x144pt", (1, 2)),
    ],
)
def test_sizes_on_paper(text, inches):
    options = Options(size=text)
    assert options.inches == pytest.approx(inches)
    assert options.size == (300 * inches[0], 300 * inches[1])
    assert Options(size=options.size_text).inches == pytest.approx(inches)


@pytest.mark.parametrize("points", [7, 9])
def test_a_column_has_its_size_and_its_type(tmp_path, points):
    choices = {"size": "8.5x6.5cm", "font_size": points, "title": "A valley", "caption": True}
    size, text, sizes = pdf_text(write(bowl(), tmp_path / "a.pdf", **choices))
    assert size == pytest.approx((8.5 / 2.54 * 72, 6.5 / 2.54 * 72), abs=0.5)
    assert "A valley" in text
    assert sizes == pytest.approx([points] * len(sizes), rel=0.01)
    svg = ElementTree.parse(write(bowl(), tmp_path / "a.svg", **choices)).getroot()
    assert (svg.get("width"), svg.get("height")) == ("85mm", "65mm")
    with Image.open(write(bowl(), tmp_path / "a.png", dpi=254, **choices)) as image:
        assert image.size == (850, 650)


def test_a_long_note_stays_on_a_narrow_page(tmp_path):
    secant = examples("curve")["secant"].document()
    path = write(secant, tmp_path / "a.pdf", size="6x6cm", font_size=8)
    with pypdfium2.PdfDocument(path) as document:
        page = document[0]
        texts = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        assert "chord" in page.get_textpage().get_text_bounded()
        assert max(each.get_bounds()[2] for each in texts) < page.get_width()


def test_the_plot_gets_most_of_a_column(tmp_path):
    across, up = map_size(write(bowl(), tmp_path / "a.png", title="A valley", **COLUMN))
    assert across * up > 0.55


def test_a_set_region_is_shown_as_it_is(tmp_path):
    square = bowl(**{"view.equal": True, "view.box": (-2, 2, -2, 2)})
    across, up = map_size(write(square, tmp_path / "a.png"))
    assert 1280 * across == pytest.approx(720 * up, abs=3)
    numbers = set(words(write(square, tmp_path / "a.svg", colour_bar=False)))
    assert {"−2", "2"} <= numbers
    assert not {"−3", "3"} & numbers


def test_printed_runs_differ_without_colour():
    styles = [PRINT.run(index) for index in range(8)]
    assert len({style.dash for style in styles}) == len({style.shape for style in styles}) == 8
    greys = sorted(ImageColor.getcolor(style.colour, "L") for style in styles[:4])
    assert min(np.diff(greys)) > 25
    assert greys[-1] + 40 < min(ImageColor.getcolor(colour, "L") for colour in PRINT.relief)


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_lab_takes_labels(tmp_path, lab):
    labels = {"title": r"Plain $\alpha^2$ words", "x_label": "across", "y_label": "up"}
    document = opening_document(lab)
    _, text, _ = pdf_text(write(document, tmp_path / "a.pdf", theme="print", **COLUMN, **labels))
    assert all(word in text for word in ("Plain", "words", "across", "up"))
    assert "alpha" not in text


def test_parts_can_be_named_and_hidden(tmp_path):
    surface = bowl(**{"view.field": True})
    usual = write(surface, tmp_path / "usual.svg", run_names=["from $5 to $10"])
    assert {"start", "from $5 to $10", "f"} <= set(words(usual))
    bare = write(surface, tmp_path / "bare.svg", legend=False, colour_bar=False, x_label="")
    assert not {"start", "f", "x"} & set(words(bare))
    without = write(surface, tmp_path / "without.png", arrows=False)
    assert (picture(without) == picture(write(bowl(), tmp_path / "none.png"))).all()


def test_an_arrow_runs_between_its_points(tmp_path):
    plain = picture(write(bowl(), tmp_path / "a.png")).astype(int)
    arrow = {"at": (-3, 0), "to": (-0.5, 0)}
    marked = picture(write(bowl(), tmp_path / "b.png", annotations=[arrow]))
    rows, columns = np.nonzero(np.abs(marked - plain).max(axis=2) > 60)
    assert np.ptp(rows) < 14
    # The box is 5 wide.
    assert np.ptp(columns) == pytest.approx(1280 * map_size(tmp_path / "a.png")[0] / 2, abs=6)


def test_a_scene_keeps_it_all(tmp_path):
    choices = {
        **COLUMN,
        "theme": "print",
        "title": "none",
        "limits": (-3, 3, -1, 2),
        "run_names": ["$GD$"],
        "colour_bar": False,
        "annotations": [{"text": "here", "at": (1, 1), "to": (0, 0)}],
    }
    run, scene = gdviz.descend("x^2 + y^2", (1, 1)), tmp_path / "a.gdviz"
    run.save(scene, **choices)
    run.save(tmp_path / "direct.png", **choices)
    main(["render", str(scene), "-o", str(tmp_path / "later.png")])
    assert (picture(tmp_path / "direct.png") == picture(tmp_path / "later.png")).all()
    assert scene_file.load(scene).view.page.size == "8.5x6.5cm"


def test_the_command_line(tmp_path):
    path = tmp_path / "a.svg"
    labels = ["--title", "T", "--x-label", "X", "--run-name", "R", "--annotate", "a@b@-1,1,0,0"]
    others = ["--size", "3x2in", "--font-size", "7", "--limits", "-9,9,-6,6", "--no-colour-bar"]
    main(["descend", "x^2 + y^2", "--start", "1,1", "-o", str(path), *labels, *others])
    assert {"T", "X", "R", "a@b", "−5"} <= set(words(path))
    assert "f" not in words(path)


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"size": "8.5x6.5"}, "8.5x6.5cm"),
        ({"size": "2x1cm", "font_size": 12}, "no room"),
        ({"font_size": 0}, "at least 4"),
        ({"title": r"$\frac{1}{$"}, "not valid LaTeX"),
        ({"title": r"$\kapa$"}, "not valid LaTeX"),
        ({"title": r"$\\kappa$"}, "not valid LaTeX"),
        ({"title": "x" * 501}, "at most 500"),
        ({"limits": (2, -2, 0, 1)}, "must rise"),
        ({"limits": (0, 9, -1, 1), "plot": "loss"}, "logarithmic"),
        ({"x_label": "x", "plot": "3d"}, "no flat axes"),
        ({"run_names": ["a", "b"]}, "more names"),
        ({"panel": 2}, "at most 1"),
    ],
)
def test_mistakes(tmp_path, choices, complaint):
    with pytest.raises(gdviz.InputError, match=complaint):
        write(bowl(), tmp_path / "a.pdf", **choices)
    assert not list(tmp_path.iterdir())


def test_a_square_region_gets_most_of_a_column(tmp_path):
    path = write(bowl(), tmp_path / "a.png", limits=(-2, 2, -2, 2), **COLUMN)
    assert np.prod(map_size(path)) > 0.5
