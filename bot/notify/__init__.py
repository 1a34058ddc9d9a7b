"""Requests to be mentioned when a lobby opens."""
