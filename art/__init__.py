"""Draws the deck as SVG and rasterises it into data/deck: `python -m art`."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
FONT = ROOT / "data" / "fonts" / "Vollkorn-Bold.ttf"
