"""What every service stands on, as it is stored."""
