"""Hands a task to the loop that its optimizer needs."""

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.optimize.loops.elementwise import follow_rule
from gdviz.model.optimize.loops.searching import follow_search
from gdviz.model.optimize.loops.task import Ending, Task


def run_loop(task: Task, record: Floats, progress: Progress) -> Ending:
    """Finish the task's runs.

    `record[step, run]` takes as much as fits of the point, the memory, the value and the gradient.
    """
    if search := task.method.definition.search:
        return follow_search(search, task, record, progress)
    return follow_rule(task, record, progress)
