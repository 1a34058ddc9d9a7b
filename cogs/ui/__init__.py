"""Blocks, names, cards and narration, shared by the screens of every feature."""
