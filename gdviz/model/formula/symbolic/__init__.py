"""Real-valued sympy expressions: building them from a syntax tree, and differentiating them."""
