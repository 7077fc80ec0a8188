import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from gdviz.model.base.messages import InputError
from gdviz.ui.jobs import Jobs


@pytest.fixture
def jobs(qapp):
    made = Jobs(qapp)
    yield made
    made.close()


def test_of_many_requests_the_running_and_the_newest_are_answered(jobs, qtbot):
    started, gate, answers = threading.Event(), threading.Event(), []
    jobs.submit("kind", lambda progress: (started.set(), gate.wait(), 0)[-1], answers.append)
    started.wait()
    for request in (1, 2, 3):
        jobs.submit("kind", lambda progress, request=request: request, answers.append)
    gate.set()
    qtbot.waitUntil(lambda: jobs.idle)
    assert answers == [0, 3]


def test_a_long_job_gives_way_to_a_newer_one(jobs, qtbot):
    def endless(progress):
        while True:
            progress(0.5)

    answers = []
    jobs.submit("kind", endless, answers.append)
    jobs.submit("kind", lambda progress: "new", answers.append)
    qtbot.waitUntil(lambda: jobs.idle)
    assert answers == ["new"]


def test_a_job_ends_with_the_object_that_it_is_for(jobs, qtbot):
    def endless(progress):
        while True:
            progress(0.5)

    owner, answers = QObject(), []
    jobs.submit(owner, lambda progress: "quick", answers.append)
    jobs.submit((owner, "slow"), endless, answers.append)
    shiboken6.delete(owner)
    qtbot.waitUntil(lambda: jobs.idle)
    assert answers == []


def test_bad_input_goes_to_the_one_who_asked(jobs, qtbot):
    def refuse(progress):
        raise InputError("no")

    errors = []
    jobs.submit("kind", refuse, pytest.fail, errors.append)
    qtbot.waitUntil(lambda: jobs.idle)
    assert [str(error) for error in errors] == ["no"]
