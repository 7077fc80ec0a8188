"""Dialogs: prompts, waiting, Check my code, exporting and opening a table."""
