"""Each person's own choices."""
