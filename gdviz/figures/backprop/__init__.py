"""The Backpropagation figure: a graph, with the working of one stage under it."""
