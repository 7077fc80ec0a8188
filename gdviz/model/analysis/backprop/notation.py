"""Numbers and indices as they are written in a graph and in its working."""

from gdviz.model.base.messages import number

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def figure(value: float, digits: int = 4) -> str:
    """A number with a true minus sign."""
    return number(value, digits).replace("-", "−")


def operand(value: float, digits: int = 4) -> str:
    """A number to stand beside an operator: in brackets if it has a sign or an exponent."""
    text = figure(value, digits)
    return f"({text})" if "−" in text or "e" in text else text
