"""What the tests of fits share."""

SQUARED_LOSSES = ("mse", "half-mse", "sse", "half-sse", "rmse", "norm")
