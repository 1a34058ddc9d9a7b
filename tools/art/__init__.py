"""Draws the decks and the scenery as SVG and rasterises them into data: `python -m tools.art`."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FONT = ROOT / "data" / "fonts" / "Vollkorn-Bold.ttf"
