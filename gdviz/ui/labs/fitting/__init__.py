"""The controls that the fitting labs share."""
