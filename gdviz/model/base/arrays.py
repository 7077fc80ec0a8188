"""Names for the array types that the model passes around."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Long jobs call this with the share done, from 0 to 1. It cancels the job by raising.
Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    """The default for a job that nobody watches."""
