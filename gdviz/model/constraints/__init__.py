"""Constraints: from typed text to a region, with its projection and its multipliers."""
