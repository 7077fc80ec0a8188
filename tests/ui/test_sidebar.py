"""The sidebar, while its controls come and go."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMenu

from gdviz.figures.figure import offered
from gdviz.model.documents.examples import examples
from gdviz.ui.controls.bound import Control
from gdviz.ui.controls.form import Form
from tests.ui.test_tables import accept


class Squeezes(QObject):
    """Notes each form that has less height than it needs when the sidebar is painted."""

    def __init__(self, page):
        super().__init__(page)
        self.page, self.paintings, self.found = page, 0, []
        page.sidebar.widget().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.paintings += 1
            self.found += [
                (form.height(), form.minimumSizeHint().height())
                for form in self.page.panel.findChildren(Form)
                if form.isVisible() and form.height() < form.minimumSizeHint().height()
            ]
        return False


@pytest.mark.parametrize(
    "act",
    [
        lambda user: user.choose("scene.runners.0.optimizer", "adam"),
        lambda user: user.choose("scene.runners.0.optimizer", "custom"),
        lambda user: user.editor.change({"scene": user.scene.with_formula("a x^2 + b y^2 + c z")}),
        lambda user: user.type("scene.limits.eps", "wrong"),
    ],
    ids=["settings", "equations", "parameters", "complaint"],
)
def test_it_is_never_painted_squeezed(user, act):
    squeezes = Squeezes(user.page)
    act(user)
    user.settle()
    assert squeezes.paintings
    assert squeezes.found == []


@pytest.mark.parametrize("lab", ["regression", "classification", "network"])
def test_a_fitting_lab_opens_with_few_controls_and_no_scrolling(user, lab):
    user.window.resize(1280, 720)
    user.open_lab(lab)
    assert sum(each.isVisible() for each in user.page.panel.findChildren(Control)) <= 8
    assert user.page.sidebar.verticalScrollBar().maximum() == 0


def test_the_list_of_data_leads_to_the_users_own_table(user):
    user.open_lab("regression")
    QApplication.clipboard().setText("x,y\n0,1\n1,3\n2,5\n")
    user.choose("scene.source.sample", "paste")
    accept(user)
    assert user.result.fit.exact == pytest.approx({"x": 2, "intercept": 1})
    assert user.page.panel.data.columns.isVisible()


def test_the_schedule_on_show_is_the_one_in_use(user):
    user.open_example("classification", "hinge")
    schedules = user.control("scene.plan.method.schedule").list
    assert schedules.currentData() == "cosine"
    assert user.editor.run.rates[-1] < user.editor.run.rates[0] / 100
    user.choose("scene.plan.method.schedule", "constant")
    assert schedules.currentData() == "constant"
    assert len(set(user.editor.run.rates)) == 1


def test_the_penalties_fold_away_again_for_an_example_without_them(user):
    def on_show():
        return user.page.findChild(Control, "scene.problem.l1").isVisible()

    user.open_example("regression", "lasso")
    assert on_show()
    user.editor.change({"scene.problem.l1": 0.0, "view.figure": ""})
    assert on_show()
    user.open_example("regression", "line")
    assert not on_show()


def test_a_long_menu_of_examples_is_in_groups_that_hold_them_all(user):
    menu = user.page.examples.menu()
    groups = menu.findChildren(QMenu)
    assert len(groups) == len(user.page.panel.example_groups)
    assert max(len(each.actions()) for each in (menu, *groups)) <= 12
    listed = [action.text() for each in (menu, *groups) for action in each.actions()]
    assert {each.title for each in examples("surface").values()} <= set(listed)


def test_figures_whose_tabs_do_not_fit_are_in_a_menu(user):
    user.window.resize(1100, 720)
    user.open_lab("classification")
    tabs = user.page.main.tabs
    titles = [each.title for each in offered("classification", user.result, main=True)]

    def on_tabs():
        return [tabs.bar.tabText(place) for place in range(tabs.bar.count())]

    *_, last = folded = tabs.more.menu().actions()
    assert on_tabs() + [each.text() for each in folded] == titles
    last.trigger()
    user.settle()
    assert user.editor.view.figure == "two-losses"
    assert on_tabs()[tabs.bar.currentIndex()] == titles[-1]
    assert tabs.bar.tabRect(0).left() == 0
    assert tabs.more.geometry().right() < tabs.width()
