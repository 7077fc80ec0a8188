"""Words and formulas: their translation and typesetting."""
