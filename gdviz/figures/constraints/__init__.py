"""Constraints in pictures: the veiled region, each handling's step, and the balance at the end."""
