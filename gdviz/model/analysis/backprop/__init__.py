"""Backpropagation, a stage at a time, on the graph of a formula or of a network."""
