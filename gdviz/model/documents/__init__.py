"""A lab's scene and view as one document, its undo history, and its file."""
