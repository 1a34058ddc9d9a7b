"""The compiled inner loops of the four-player expert."""
