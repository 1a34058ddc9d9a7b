"""What the menu shows beside its buttons."""
