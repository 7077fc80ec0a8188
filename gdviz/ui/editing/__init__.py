"""A lab's live state: its document, result, playback and background queries."""
