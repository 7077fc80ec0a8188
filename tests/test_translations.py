"""After changing any text, run tools/translations.py and translate what is new."""

import re
import string
import xml.etree.ElementTree as ElementTree

import pypdfium2
import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QMenu,
    QTabBar,
    QWidget,
)

import gdviz
from gdviz.figures.figure import offered
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.function import FunctionScene
from gdviz.render.text.language import lacks_hangul, say, set_language
from gdviz.ui.app.help import show_shortcuts
from gdviz.ui.page.lab_page import LabPage
from gdviz.ui.views.readout import Readout
from tests.export.reading import bowl, picture, write
from tools.translations import FOLDER, templates

HANGUL = re.compile("[가-힣]")
FIELD = re.compile(r"\{.*?\}")
NAMES = re.compile(
    r"\w*Ada\w+|Lion|ReLU|tanh|class \d|RMSProp|AMSGrad|L-BFGS|SLSQP|BFGS|[CG]PU|MB|3D|\bn\b"
)


@pytest.fixture(autouse=True)
def english_afterwards(qapp):
    yield
    set_language("en")


@pytest.fixture(scope="module")
def korean(qapp):
    translator = QTranslator()
    assert translator.load(str(FOLDER / "gdviz_ko.qm"))
    return {text: translator.translate("", text) for text in templates()}


def fields(template):
    return {part[1:] for part in string.Formatter().parse(template) if part[1] is not None}


def shown(root):
    """The words of a widget and of all inside it."""
    hidden = [page for page in root.findChildren(LabPage) if page.isHidden()]
    unreachable = {menu for page in hidden for menu in page.findChildren(QMenu)}
    for menu in set(root.findChildren(QMenu)) - unreachable:
        yield from (menu.title(), *(action.text() for action in menu.actions()))
    for widget in root.findChildren(QWidget):
        if not widget.isVisible():
            continue
        yield from (widget.toolTip(), widget.accessibleName())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, Readout):
            cells = (cell for row in widget.rows for cell in row)
            yield from (say(cell.text) for cell in cells if not (cell.code or cell.latex))


def english(texts):
    """Those with a word of four letters or more, other than a name, and no Hangul."""
    keys = r"PgUp|PgDown|Enter|Ctrl\S+|Space|Home|Left|Right"
    allowed = re.compile(rf"{NAMES.pattern}|{keys}|English|RMSE")
    return {
        text
        for text in texts
        if not HANGUL.search(text) and re.search(r"[A-Za-z]{4,}\b", allowed.sub("", text))
    }


def test_every_text_is_translated(korean):
    assert [text for text, translation in korean.items() if not translation] == []
    with_wording = (
        text for text in korean if re.search("[A-Za-z]", NAMES.sub("", FIELD.sub("", text)))
    )
    assert [text for text in with_wording if not HANGUL.search(korean[text])] == []


def test_the_compiled_file_is_the_source_file_with_nothing_stale(korean):
    messages = ElementTree.parse(FOLDER / "gdviz_ko.ts").iter("message")
    assert {each.findtext("source"): each.findtext("translation") for each in messages} == korean


def test_fields_and_mnemonics_are_kept(korean):
    for text, translation in korean.items():
        assert fields(translation) == fields(text), text
        assert re.findall(r"&\w", translation) == re.findall(r"&\w", text.upper()), text


def test_no_particle_depends_on_the_last_sound_of_a_field(korean):
    particle = re.compile(r"\}[”)]?(은|는|이|가|을|를|과|와|로|으로)(?![가-힣])")
    # After a bracket, the particle belongs to the word before the bracket.
    bare = (re.sub(r"(?<=[가-힣])\([^()]*\)", "", text) for text in korean.values())
    assert [text for text in bare if particle.search(text)] == []


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_a_lab_and_its_figures_are_korean(user, lab):
    user.open_lab(lab)
    user.window.set_language("ko")
    user.settle()
    user.unfold()
    texts = set()
    for index in range(user.page.details.count()):
        user.page.details.setCurrentIndex(index)
        user.settle()
        texts.update(shown(user.window))
    for figure in (*offered(lab, user.result, True), *offered(lab, user.result, False)):
        for chart in figure.charts(user.editor.frame()):
            labels = chart.title, chart.x_label, chart.y_label, chart.colour_bar
            texts.update(map(say, (*labels, *(label for label, _ in chart.legend))))
    assert "파일(&F)" in texts
    assert english(texts) == set()


def test_dialogs_and_the_buttons_of_qt_are_korean(user):
    user.window.set_language("ko")
    user.settle()
    keys = show_shortcuts(user.window, user.window.menus.all)
    assert keys.findChild(QDialogButtonBox).buttons()[0].text().startswith("닫기")
    user.window.files.export()
    user.settle()
    assert english(shown(user.window)) == set()


def test_work_history_and_a_lesson_survive_the_switch(user):
    before, lessons = user.scene, user.window.lessons
    user.type("scene.formula", "x^4 + y^2")
    lessons.open_shipped("descent")
    lessons.reader.go_to(1)
    user.window.set_language("ko")
    user.settle()
    assert lessons.active and lessons.reader.wording.title == "언제 멈출까요"
    lessons.leave()
    user.open_lab("surface")
    assert user.scene.formula == "x^4 + y^2"
    user.editor.undo()
    assert user.scene == before


def test_exports_have_hangul(tmp_path):
    if lacks_hangul("한글"):
        pytest.skip("no installed font has Hangul")
    set_language("ko")
    assert "시작점" in write(bowl(), tmp_path / "a.svg").read_text(encoding="utf-8")
    with pypdfium2.PdfDocument(write(bowl(), tmp_path / "a.pdf")) as document:
        assert "시작점" in "".join(document[0].get_textpage().get_text_range().split())
    # Empty boxes would look the same whatever the letters.
    scenes = (
        bowl(scene=FunctionScene(f"{name} x^2 + y^2", parameters={name: 1}, start=(1, 1)))
        for name in "가나"
    )
    first, second = (picture(write(each, tmp_path / "a.png", caption=True)) for each in scenes)
    assert (first != second).any()


def test_without_a_font_a_hangul_figure_names_what_to_install(qapp, monkeypatch, tmp_path):
    monkeypatch.setattr("gdviz.api.drawing.in_own_process", True)
    monkeypatch.setattr(QFontDatabase, "families", lambda system: [])
    gdviz.fit({"x": [1, 2, 3], "y": [2, 4, 7]}).save(tmp_path / "english.png")
    with pytest.raises(gdviz.InputError, match="fonts-nanum"):
        gdviz.fit({"키": [1, 2, 3], "y": [2, 4, 7]}).save(tmp_path / "korean.png")
    assert [path.name for path in tmp_path.iterdir()] == ["english.png"]
