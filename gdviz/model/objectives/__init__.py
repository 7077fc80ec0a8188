"""What is minimised: a typed formula, a quadratic, or any other function."""
