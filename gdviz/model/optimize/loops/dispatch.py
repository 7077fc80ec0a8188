"""Hands a task to the loop that its optimizer needs."""

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.optimize.loops.elementwise import follow_rule, stepping_of
from gdviz.model.optimize.loops.line_search import follow_line_search
from gdviz.model.optimize.loops.newton import follow_newton
from gdviz.model.optimize.loops.scipy_methods import follow_scipy
from gdviz.model.optimize.loops.task import Ending, Task

_LOOPS = {"newton": follow_newton, "line-search": follow_line_search}


def run_loop(task: Task, record: Floats, progress: Progress) -> Ending:
    """Finish the task's runs. `record[step, run]` takes the point, and more if it has room."""
    if task.method.definition.elementwise:
        return follow_rule(task, record, progress)
    return _LOOPS.get(task.method.optimizer, follow_scipy)(task, record, progress)


def full_width(task: Task) -> int:
    """How many numbers the loop can record at each step."""
    size = task.objective.dimension
    if task.method.definition.elementwise:
        rows = stepping_of(task)
        return rows.last_move - rows.point
    return size + {"line-search": 1, "nelder-mead": size * (size + 1)}.get(task.method.optimizer, 0)
