"""Queries for the cellar."""

ALL = "all"  # as a period or a kind of game
