"""What is drawn about the current step of the run in focus."""
