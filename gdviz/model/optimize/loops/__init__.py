"""The loops that take an optimizer's steps, for one run or thousands."""
