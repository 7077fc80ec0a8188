"""Each lab’s `Panel`: its controls, its details, and what dragging its pictures does."""
