"""What each person has chosen."""
