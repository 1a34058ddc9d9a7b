"""Telling people something, once."""
