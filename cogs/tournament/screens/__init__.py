"""What a tournament shows. Each screen is a pure function of its state."""
