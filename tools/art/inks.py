"""The colours that the deck is printed in."""

from typing import NamedTuple


class Tone(NamedTuple):
    light: str
    base: str
    dark: str


INK = "#2b1a14"
PAPER = "#fdf6e3"
WHITE = "#fffdf7"
SKIN = "#f8d2ac"
SKIN_SHADE = "#e9ad82"
GOLD = Tone("#ffe48a", "#f5b921", "#c9820c")
RED = Tone("#f0685a", "#cf2a32", "#8f1526")
BLUE = Tone("#a9d6f5", "#2f74c8", "#1b4489")
GREEN = Tone("#8cc860", "#3b9147", "#1f5f35")
BROWN = Tone("#c98a4e", "#96552a", "#5e3118")
