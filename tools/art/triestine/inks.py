"""The four inks of the Triestine pack. Paler colours are tints of them."""

from tools.art.inks import Tone

BLACK = "#1f1a1c"
RED = Tone("#f08a7c", "#d8262c", "#9a1520")
BLUE = Tone("#a6cdf0", "#2263b8", "#153f80")
YELLOW = Tone("#ffe98f", "#fbc91c", "#dc9a08")
FLESH = "#fde6d2"
