"""The window with a lesson open: its numbers follow every drag."""

from tests.benchmarks.frames import dragging, open_window, sliding


def measure():
    user = open_window()
    lessons = user.window.lessons

    def answered(name, number):
        lessons.open_shipped(name)
        lessons.reader.go_to(number - 1)
        lessons.answer()
        user.settle()

    answered("gradient", 3)
    yield dragging("Dragging the start beside an answer", user, (1.029, 1.6))
    answered("conditioning", 5)
    yield sliding("Sliding κ beside an answer", user, "scene.kappa")
    user.window.close()
