"""How often each person has met each explanation."""
