"""Queries for the public messages that are kept up to date."""
