"""Running tables, as they are stored."""
