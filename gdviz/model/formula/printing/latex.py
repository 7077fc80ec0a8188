"""Prints a tree as LaTeX."""

import re

from gdviz.model.formula.names import name_latex
from gdviz.model.formula.tree import Node
from gdviz.model.formula.vocabulary import TRIGONOMETRIC

_COMPARISONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_RADICALS = ("sqrt", "cbrt", "root")


def tree_latex(node: Node) -> str:
    parts = node.children
    match node.kind:
        case "number":
            return _number(node.text)
        case "constant":
            return r"\pi" if node.text == "pi" else "e"
        case "name":
            return name_latex(node.text)
        case "sum":
            terms = [_wrapped(part, part.kind == "sum") for part in parts]
            return " ".join([terms[0], *(t if t[0] == "-" else f"+ {t}" for t in terms[1:])])
        case "negative":
            return "- " + _wrapped(parts[0], parts[0].kind in ("sum", "negative"))
        case "product":
            return _product(parts)
        case "fraction":
            return rf"\frac{{{_wrapped(parts[0])}}}{{{_wrapped(parts[1])}}}"
        case "power":
            return _power(*parts)
        case "call":
            return _call(node)
        case "cases":
            return _cases(parts)
        case "compare":
            signs = ["", *(_COMPARISONS[sign] for sign in node.text.split())]
            pairs = zip(signs, parts, strict=True)
            return " ".join(f"{sign} {{{_wrapped(part)}}}" for sign, part in pairs).strip()
        case "not":
            return rf"\text{{not}} \, {_bracketed(tree_latex(parts[0]))}"
    return rf" \; \text{{{node.kind}}} \; ".join(
        _bracketed(tree_latex(part)) if part.kind in ("and", "or") else tree_latex(part)
        for part in parts
    )


def _bracketed(*parts: str) -> str:
    # Without braces, a leading minus is spaced as a subtraction.
    inside = ", ".join(f"{{{part}}}" if part.startswith("-") else part for part in parts)
    is_tall = re.search(r"\\(frac|sqrt|begin|left)", inside)
    return rf"\left({inside}\right)" if is_tall else f"({inside})"


def _wrapped(node: Node, needs_brackets: bool = False) -> str:
    """A node in the place of a value, where a condition counts as 1 or 0."""
    if node.is_condition:
        return rf"\left[{tree_latex(node)}\right]"
    return (
        _bracketed(tree_latex(node)) if needs_brackets or node.kind == "cases" else tree_latex(node)
    )


def _number(text: str) -> str:
    digits, _, exponent = text.lower().partition("e")
    digits = ("0" if digits[0] == "." else "") + digits.removesuffix(".")
    if not exponent:
        return digits
    scale = f"10^{{{int(exponent)}}}"
    return scale if digits == "1" else rf"{digits} \cdot {scale}"


def _product(factors: tuple[Node, ...]) -> str:
    result = ""
    for factor in factors:
        text = _wrapped(factor, factor.kind in ("sum", "negative"))
        if not result:
            result = text
        elif re.match(r"[0-9]|\\frac\{[0-9.]+\}", text) or (
            text.startswith(r"\frac") and result[-1].isdigit()
        ):
            result += rf" \cdot {text}"
        elif text.startswith((r"\text", r"\mathrm")) or re.search(r"\\text\{[^}]*\}$", result):
            result += rf" \, {text}"
        else:
            result += f" {text}"
    return result


def _power(base: Node, exponent: Node) -> str:
    if base.kind == "call" and base.text in TRIGONOMETRIC and exponent.text.isdigit():
        return _named(base.text, base.children, f"^{{{tree_latex(exponent)}}}")
    bare = (
        base.kind in ("name", "constant")
        or (base.kind == "number" and "e" not in base.text.lower())
        or (base.kind == "call" and base.text in _FENCES)
    )
    return f"{_wrapped(base, not bare)}^{{{_exponent(exponent)}}}"


def _exponent(node: Node) -> str:
    """A small fraction reads better on one line up there."""
    if node.kind == "fraction" and all(part.text.isdigit() for part in node.children):
        return "/".join(map(tree_latex, node.children))
    return _wrapped(node)


def _call(node: Node) -> str:
    name, (first, *others) = node.text, node.children
    two = Node("number", text="2")
    if name in _FENCES:
        opening, closing = _FENCES[name]
        return rf"\left{opening} {{{_wrapped(first)}}} \right{closing}"
    if name in _RADICALS:
        degree = _wrapped(others[0]) if others else "3" if name == "cbrt" else "2"
        return rf"\sqrt{'' if degree == '2' else f'[{degree}]'}{{{_wrapped(first)}}}"
    if name in ("exp", "exp2"):
        return _power(Node("constant", text="e") if name == "exp" else two, first)
    if name in ("pow", "square"):
        return _power(first, others[0] if others else two)
    if name == "log" and others:
        return _named(name, (first,), f"_{{{_wrapped(others[0])}}}")
    if name == "lg":
        return _named("log", (first,), "_{10}")
    return _named({"log": "ln", "sign": "sgn"}.get(name, name), node.children)


def _named(name: str, arguments: tuple[Node, ...], script: str = "") -> str:
    return rf"\mathrm{{{name}}}{script}" + _bracketed(*map(_wrapped, arguments))


def _cases(parts: tuple[Node, ...]) -> str:
    pairs = zip(parts[::2], parts[1::2], strict=False)
    rows = [rf"{_wrapped(value)} & \quad {tree_latex(condition)}" for condition, value in pairs]
    if len(parts) % 2:
        rows.append(rf"{_wrapped(parts[-1])} & \quad \text{{otherwise}}")
    return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
