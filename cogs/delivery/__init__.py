"""Keeps messages equal to screens. Start with `outbox.py`. Nothing here knows what a table is."""
