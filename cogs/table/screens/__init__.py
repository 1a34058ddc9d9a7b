"""What a table shows. Each screen is a pure function of a scene."""
