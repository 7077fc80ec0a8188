"""Where a nonlinear fit begins when no start is given.

One search serves every model, and asks it only for residuals and their Jacobian. `scales` takes
plausible values from the data, `search` tries them and keeps the best minimum, and `start` steps
back from that minimum, so that descent has a way to go and is sure to arrive.
"""

from gdviz.model.fitting.least_squares.first_guess.start import FirstGuess, first_guess

__all__ = ["FirstGuess", "first_guess"]
