"""Keeps messages equal to screens. Start with `live.py`. Nothing here knows what a table is."""
