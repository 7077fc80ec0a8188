"""Regression on a table: by descent, with or without minibatches, and exactly."""
