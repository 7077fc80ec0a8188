"""A fully connected network, as one more model of a fit."""
