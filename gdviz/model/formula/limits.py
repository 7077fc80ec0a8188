"""What keeps every formula quick to read, differentiate and compile."""

import sympy

MAX_LENGTH = 4000
MAX_NESTING = 40
MAX_NAMES = 100
MAX_EXPONENT = 10**6
MAX_HESSIAN_SIZE = 300_000


def hessian_size(expression: sympy.Basic) -> int:
    """Roughly how many operations all second derivatives hold, found without taking them."""
    return _sizes(expression)[2]


def _sizes(expression: sympy.Basic) -> tuple[int, int, int]:
    """The sizes of an expression, of its gradient and of its Hessian."""
    if not expression.args:
        return 1, int(expression.is_Symbol), 0
    parts = [_sizes(argument) for argument in expression.args]
    size, first, second = (sum(column) for column in zip(*parts, strict=True))
    if expression.is_Add:
        return size + 1, first, second
    # The product and chain rules copy the whole expression once for each part that varies.
    copies = sum(1 for part in parts if part[1])
    return size + 1, first + copies * size, second + 2 * copies * first + copies**2 * size
