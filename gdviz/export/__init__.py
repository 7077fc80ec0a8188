"""Figures and results into files."""
