"""Cut the shipped font from Vollkorn Bold: `uv run --with fonttools python -m tools.art.font Vollkorn-Bold.ttf`."""

import sys

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from tools.art import FONT


def cut(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # Vollkorn's old-style figures hang below the line, and Pillow's basic layout cannot ask for the lining ones.
    lining = {ord(digit): font.getBestCmap()[ord(digit)] + ".lf" for digit in "0123456789"}
    for table in font["cmap"].tables:
        table.cmap = table.cmap | lining
    subsetter = Subsetter(Options(layout_features=["kern"], hinting=False, notdef_outline=True, name_IDs=["*"]))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.save(FONT)
    # Pillow cannot tell which characters a font lacks.
    characters = "".join(sorted(filter(str.isprintable, map(chr, font.getBestCmap()))))
    FONT.with_name("characters.txt").write_text(characters, encoding="utf-8")


if __name__ == "__main__":
    cut(sys.argv[1])
