"""Write data/deck and the contact sheet. With a folder as its argument, write the SVGs there too."""

import sys
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from bot.engine import PACK, Win
from tools.art import FONT, ROOT, cards, scenery

DECK = ROOT / "data" / "decks"
SHEET = ROOT / "docs" / "images" / "deck.png"


def drawings() -> dict[str, str]:
    """Each shipped file's SVG, by its path under data/deck."""
    return {
        **{f"cards/{card}.webp": cards.face(card) for card in PACK},
        **{f"emoji/{card}.png": cards.emoji(card) for card in PACK},
        **{f"scenery/{win}.webp": scenery.victory(win) for win in Win},
        "cards/back.webp": cards.back(),
        "scenery/baize.webp": scenery.baize(248),
        "scenery/cellar.webp": scenery.cellar(),
        "scenery/bottle.webp": scenery.bottle(),
        "scenery/crown.webp": scenery.small_crown(),
    }


def rasterise(drawing: str) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=drawing, zoom=2, skip_system_fonts=True, font_files=[str(FONT)])
    return Image.open(BytesIO(png)).convert("RGBA").reduce(2)


def contact_sheet(images: dict[str, Image.Image]) -> Image.Image:
    """The faces at 150 pixels, then at 48 with the back, then the emoji at 22."""
    sheet = Image.new("RGB", (1592, 1224), "#17573f")

    def lay(name: str, size: tuple[int, int], x: int, y: int) -> None:
        small = images[name].resize(size, Image.Resampling.LANCZOS)
        sheet.paste(small, (x, y), small)

    for place, card in enumerate(PACK):
        lay(f"cards/{card}.webp", (150, 240), 10 + place % 10 * 158, 10 + place // 10 * 248)
        lay(f"cards/{card}.webp", (48, 77), 10 + place % 20 * 54, 1028 + place // 20 * 88)
        lay(f"emoji/{card}.png", (22, 22), 1120 + place % 10 * 30, 1048 + place // 10 * 34)
    lay("cards/back.webp", (120, 192), 1447, 1014)
    return sheet.quantize(256, Image.Quantize.FASTOCTREE)


def save(image: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".webp":
        image.save(path, quality=90)
    else:
        image.quantize(64).save(path, optimize=True)


def main(svg_folder: str | None = None) -> None:
    images = {}
    for name, drawing in drawings().items():
        images[name] = rasterise(drawing)
        save(images[name], DECK / name)
        if svg_folder:
            source = Path(svg_folder, name).with_suffix(".svg")
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(drawing, encoding="utf-8")
    contact_sheet(images).save(SHEET, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
