"""Least-squares answers, to set beside descent's."""
