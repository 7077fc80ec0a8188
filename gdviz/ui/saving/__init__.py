"""The user's work on disk: scene files, what is unsaved, and the autosaved session."""
