"""Widgets that edit a document. They emit only on the user’s action."""
