"""Basin maps and the labels of their minima."""
