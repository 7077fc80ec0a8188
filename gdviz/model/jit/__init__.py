"""Formulas as machine code: sympy expressions go through llvmlite, and are called by address."""
