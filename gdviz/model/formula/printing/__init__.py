"""Prints syntax trees and sympy expressions as LaTeX or plain text."""
