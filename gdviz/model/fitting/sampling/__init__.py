"""Drawing minibatches, and the theory of the estimates that they give.

Throughout, n or N is the number of rows, k the batch size, gᵢ the gradient of row i's loss, μ the
full gradient, and ĝ a batch's estimate of it.
"""
