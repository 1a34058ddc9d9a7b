"""What the coach stores."""
