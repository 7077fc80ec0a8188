"""Size limits that keep every formula quick to parse, differentiate, compile and typeset."""

import sympy

MAX_LENGTH = 4000
MAX_NESTING = 40
MAX_NAMES = 100
MAX_ARGUMENTS = 50
MAX_SUMMED_TOKENS = 10_000
MAX_EXPONENT = 10**6
MAX_HESSIAN_SIZE = 300_000
MAX_GRADIENT_LATEX = 3000

Sizes = tuple[int, int, int]


def sizes(expression: sympy.Basic, known: dict[sympy.Basic, Sizes]) -> Sizes:
    """Roughly how many operations an expression, its gradient and its Hessian hold."""
    if not expression.args:
        return 1, int(expression.is_Symbol), 0
    if expression not in known:
        parts = [sizes(argument, known) for argument in expression.args]
        size, first, second = (sum(column) for column in zip(*parts, strict=True))
        # The product and chain rules copy the whole expression once for each part that varies.
        copies = 0 if expression.is_Add else sum(1 for part in parts if part[1])
        if expression.func in (sympy.Min, sympy.Max) and copies > 1:
            # Each slope appears again in the case of a tie.
            first, second = 2 * first, 2 * second
        second += 2 * copies * first + copies**2 * size
        known[expression] = size + 1, first + copies * size, second
    return known[expression]
