"""Prints a tree as plain text, with every product and every argument spelt out."""

import re

from gdviz.model.formula.tree import Node

_TIGHT = ("number", "constant", "name", "call", "cases")
_FACTORS = (*_TIGHT, "power")
_TERMS = (*_FACTORS, "product", "fraction")


def tree_text(node: Node) -> str:
    parts = node.children
    match node.kind:
        case "number" | "constant":
            return node.text.removesuffix(".")
        case "name":
            return quoted_name(node.text)
        case "sum":
            first, *terms = (_operand_text(part, (*_TERMS, "negative")) for part in parts)
            return " ".join([first, *(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in terms)])
        case "negative":
            return "-" + _operand_text(parts[0], _TERMS)
        case "product":
            return "*".join(_operand_text(part, (*_FACTORS, "product")) for part in parts)
        case "fraction":
            return f"{_operand_text(parts[0], _TERMS)}/{_operand_text(parts[1], _FACTORS)}"
        case "power":
            return "^".join(_operand_text(part, _TIGHT) for part in parts)
        case "call" | "cases":
            return f"{node.text or 'if'}({', '.join(map(tree_text, parts))})"
        case "compare":
            pairs = zip(["", *node.text.split()], parts, strict=True)
            sides = (*_TERMS, "negative", "sum")
            return " ".join(f"{sign} {_operand_text(part, sides)}" for sign, part in pairs).strip()
        case "not":
            return f"not ({tree_text(parts[0])})"
    return f" {node.kind} ".join(_operand_text(part, ("compare", "not")) for part in parts)


def quoted_name(name: str) -> str:
    """A name, in quotes if it holds more than letters and digits, or looks like Euler's e."""
    return name if re.fullmatch(r"[^\W\d]\w*", name) and name != "e" else f'"{name}"'


def _operand_text(node: Node, bare: tuple[str, ...]) -> str:
    """A node in brackets, unless it is of a kind that can stand `bare` in this place."""
    return tree_text(node) if node.kind in bare else f"({tree_text(node)})"
