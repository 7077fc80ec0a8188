"""Drawing minibatches, and the theory of the estimates that they give."""
