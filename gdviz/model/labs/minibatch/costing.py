"""What a batch costs, for the loaded table or for a data set that the user describes."""

from gdviz.model.base.messages import number, tr
from gdviz.model.fitting.sampling.cost import Cost, byte_size
from gdviz.model.labs.minibatch.scene import MinibatchScene, MinibatchView


def cost_of(scene: MinibatchScene, view: MinibatchView) -> Cost:
    workload, size, problem = view.workload, view.workload_batch, scene.problem
    if view.cost_of_table:
        workload = workload.of_table(problem.table.rows, len(problem.definition.inputs) + 1)
        size = scene.batching.size
    return workload.cost(size)


def cost_title(scene: MinibatchScene, view: MinibatchView) -> str:
    """Says whose bytes `cost_of` counts."""
    if view.cost_of_table:
        return tr("bytes of this lab’s {rows:,} rows", rows=scene.problem.table.rows)
    count, shape = view.workload.count, view.workload.shape
    return tr("bytes of imagined data\n{count:,} samples of {shape}", count=count, shape=shape)


def fit_text(size: int, fits: bool) -> str:
    if fits:
        return tr("{size}: fits", size=byte_size(size))
    return tr("{size}: too big", size=byte_size(size))


def share_text(cost: Cost) -> str:
    return f"{number(100 * cost.work_share, 3)}%"
