"""What players see. A screen is plain data, made by a pure function of what its reader may know."""
