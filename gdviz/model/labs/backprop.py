"""What a lab's view needs in order to show backpropagation a stage at a time."""

from dataclasses import dataclass

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import setting
from gdviz.model.labs.base import View


@dataclass(frozen=True)
class BackpropView(View):
    """`stage` counts from 1, and None is the last. `weight` names the coordinate to update."""

    stage: int | None = setting(None, tr("Stage"), least=1)
    weight: str = ""

    def stage_index(self, count: int) -> int:
        """Which of so many stages is on show, from 0."""
        return min(self.stage or count, count) - 1
