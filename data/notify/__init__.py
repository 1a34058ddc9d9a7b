"""Requests to be mentioned, as they are stored."""
