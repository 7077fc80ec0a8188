"""How a run ended, at what kind of place, and what might do better."""
