"""Lessons: pages of text and scenes, whose numbers come from the run."""
