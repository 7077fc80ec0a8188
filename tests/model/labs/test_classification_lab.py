import numpy as np
import pytest

import gdviz
from gdviz.model.analysis.landscape import Slice, level_line, levels_in
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import opening_document
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.classification import ClassificationScene
from gdviz.model.labs.fitting.class_points import ByScore, OnLine, OnPlane, class_scatter
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.regions import PROBABILITIES, Regions
from gdviz.model.labs.fitting.source import SAMPLES, Source
from gdviz.model.labs.fitting.targets import likely_classes
from gdviz.model.labs.regression import solve
from gdviz.model.tables import ReadOptions, Table, read_text

# The only "c" has a gap in v.
TEXT = "u,v,site,kind\n1,2,N,b\n2,1,S,a\n3,NA,N,c\n4,4,S,d\n5,1,N,a\n6,3,S,b\n7,5,N,d\n"


def opened(features):
    raw = read_text(TEXT, ReadOptions())
    return ClassificationScene().with_table(raw.select("kind", features), "", OpenedTable(raw))


def texts(scene, name="kind"):
    problem = scene.problem
    return "".join(problem.levels_of(name).names[int(code)] for code in problem.table[name])


def finite(points):
    return points[np.isfinite(points).all(axis=1)]


def test_edits_of_text_outlast_a_change_of_columns():
    scene = opened(["u", "v"])
    assert texts(scene) == "badabd"
    scene = scene.with_row_changed(0, class_scatter(scene.problem).flipped(0)).without_row(3)
    scene = scene.with_row_added({"u": 9, "v": 9, "kind": 1})
    assert texts(scene) == "dadbdb"
    wider = scene.with_columns(scene.all_columns.select("kind", ["u", "site"]))
    assert texts(wider) == "dacdbdb"
    assert texts(wider, "site")[:6] == "NSNSSN"


def test_a_saved_scene_keeps_its_texts_when_other_columns_are_chosen():
    document = opening_document("classification").changed({"scene": opened(["u", "site"])})
    scene = scene_file.loads(scene_file.dumps(document)).scene
    swapped = scene.with_columns(scene.all_columns.select("site", ["u", "kind"]))
    assert swapped.problem.classes.labels == ("N", "S")
    assert texts(swapped) == "bacdabd"


def test_the_loss_follows_the_data():
    hinged = ClassificationScene(FitProblem(loss="hinge"))
    assert hinged.with_sample(Source("moons")).problem.loss == "hinge"
    assert hinged.with_sample(Source("three-classes")).problem.loss == "log"
    assert hinged.with_sample(Source("line")).problem.loss == "mse"
    for name, sample in SAMPLES.items():
        classes = hinged.with_sample(Source(name)).problem.classes
        assert (len(classes.labels) if classes else 0) == sample.classes


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("species,x,sex\na,1,f\nb,2,m\n", "species"),
        ("town,x,passed\na,1,0\nb,2,1\n", "passed"),
        ("town,x,z\na,1,0.5\nb,2,1\n", "town"),
        ("x,y\n1,0.5\n2,1\n", None),
    ],
)
def test_the_likely_column_of_classes(text, target):
    assert likely_classes(read_text(text, ReadOptions())) == target


def test_the_picture_suits_the_features():
    kinds = [type(class_scatter(opened(each).problem)) for each in (["u", "v"], ["u"], ["site"])]
    assert kinds == [OnPlane, OnLine, ByScore]


@pytest.mark.parametrize("loss", ["log", "hinge"])
def test_lines_and_bands_lie_where_the_score_says(loss):
    scatter = class_scatter(ClassificationScene(FitProblem(loss=loss)).problem)
    regions = Regions(scatter, np.array([2.0, -1, 0.5]), (-3, 3, -3, 3), 2, 2)

    def scores(points):
        return finite(points) @ (2, -1) + 0.5

    assert scores(regions.boundary()) == pytest.approx([0, 0], abs=1e-12)
    assert sorted(scores(regions.margin())) == pytest.approx([-1, -1, 1, 1] * (loss == "hinge"))
    least = [scores(band.rings).min() for band in regions.bands() if band.position == 1]
    assert least == pytest.approx(
        [0, 1] if loss == "hinge" else np.log(PROBABILITIES / (1 - PROBABILITIES)), abs=1e-12
    )


def test_three_classes_meet_where_the_two_best_scores_tie():
    scatter = class_scatter(ClassificationScene(source=Source("three-classes")).problem)
    weights = np.array([[-1.0, -1, 0], [1, -1, 0], [0, 1, 0.3]])
    points = finite(Regions(scatter, weights.ravel(), (-3, 3, -3, 3), 200, 200).boundary())
    scores = points @ weights[:, :2].T + weights[:, 2]
    assert np.diff(np.sort(scores)[:, 1:]).max() < 0.03
    assert set(scores.argmin(axis=1)) == {0, 1, 2}


def test_a_hidden_feature_follows_its_trend():
    u, v = np.random.default_rng(0).normal(size=(2, 20))
    table = Table({"u": u, "v": v, "w": 3 * u - v + 1000, "y": 1.0 * (u > 0)})
    cells = class_scatter(FitProblem(table, loss="log")).new_cells_at((5, 1))
    assert cells == pytest.approx({"u": 5, "v": 1, "w": 1014, "y": 1})


def test_a_fit_from_python_is_saved_as_this_lab(tmp_path):
    table = {"x": [1, 2, 3, 4, 5], "y": ["no", "yes", "no", "yes", "yes"]}
    fit = gdviz.fit(table, "y")
    fit.save(tmp_path / "a.gdviz")
    document = scene_file.load(tmp_path / "a.gdviz")
    assert document.lab == "classification"
    assert document.solve().fit.coefficients == fit.coefficients
    rivals = gdviz.fit(table, "y", optimizer="adam"), gdviz.fit(table, "y", batch=2)
    assert [len(gdviz.race(fit, rival).paths) for rival in rivals] == [2, 2]


@pytest.mark.parametrize("loss", ["log", "hinge"])
def test_a_draft_of_the_contours_is_close_to_the_true_loss(loss):
    result = solve(ClassificationScene(FitProblem(loss=loss)))
    plane = Slice.at(result.landscape, (0, 1), result.answer)
    for level in levels_in(plane, box := (-2, 6, -2, 5))[1:-1]:
        points = finite(level_line(plane, box, 90, 60, level))
        assert plane.values(points) == pytest.approx(np.full(len(points), level), rel=0.02)
