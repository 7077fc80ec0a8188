"""The objects that proofs about descent use, worked out for the function on show."""
