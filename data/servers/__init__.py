"""Servers' settings, as they are stored."""
