"""See gradient descent work."""
