"""Each lab’s `FIGURES`."""
