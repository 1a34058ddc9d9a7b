"""Teaching: the lesson, and the coach's findings in words."""
