"""Draws the deck as SVG and rasterises it into data/deck: `python -m tools.art`."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FONT = ROOT / "data" / "fonts" / "Vollkorn-Bold.ttf"
