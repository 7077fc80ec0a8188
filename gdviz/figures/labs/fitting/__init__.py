"""The charts that the Regression and Minibatch labs share."""
