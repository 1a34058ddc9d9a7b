"""Make the puzzles and the positions of the second lesson: `uv run python -m tools.puzzles`."""
