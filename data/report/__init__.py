"""Reported games, as they are stored until they count."""
