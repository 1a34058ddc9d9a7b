"""What is stored about people's puzzles."""
