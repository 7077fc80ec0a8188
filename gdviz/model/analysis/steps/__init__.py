"""One step, taken apart and worked out."""
