"""The daily deal: the same cards for everyone in a place, and one try each."""
