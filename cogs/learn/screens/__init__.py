"""What the lesson, the rules and the coach show."""
