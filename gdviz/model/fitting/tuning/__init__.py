"""The rate and limits that suit a fit, and the changes to offer when it falls short."""
