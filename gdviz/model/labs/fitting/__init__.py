"""What the Regression and Minibatch labs share."""
