"""Puzzles: which one a person gets, and what their answer does to their rating."""
