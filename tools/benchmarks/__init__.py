"""Figures for the manual. Each module is a command: `python -m tools.benchmarks.NAME`."""
