"""Write data/scenery, and for each package here a folder of data/decks and a contact sheet.

With a folder as its argument, write the SVGs there too.
"""

import pkgutil
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from bot.engine import PACK, Suit, Win
from tools.art import FONT, ROOT, cards, scenery


def scenery_drawings() -> dict[str, str]:
    """Each shipped file's SVG, by its name."""
    return {
        "baize.webp": scenery.baize(248),
        "cloth.webp": scenery.cloth(),
        "edge.webp": scenery.edge(),
        "cellar.webp": scenery.cellar(),
        "bottle.webp": scenery.bottle(),
        "crown.webp": scenery.small_crown(),
    }


def deck_drawings(deck: cards.Deck) -> dict[str, str]:
    return {
        **{f"cards/{card}.webp": cards.face(deck, card) for card in PACK},
        **{f"emoji/{card}.png": cards.emoji(deck, card) for card in PACK},
        **{f"miniatures/{card}.webp": cards.miniature(deck, card) for card in PACK},
        **{f"suits/{suit.code}.webp": cards.suit_sign(deck, suit) for suit in Suit},
        **{f"victories/{win}.webp": scenery.victory(deck, win) for win in Win},
        "cards/back.webp": cards.back(deck),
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
        image.save(path, quality=90, lossless=path.stem == "cloth")  # or its light would band
    else:
        image.quantize(64).save(path, optimize=True)


def write(folder: str, drawings: dict[str, str], svg_folder: str | None) -> dict[str, Image.Image]:
    images = {}
    for name, drawing in drawings.items():
        images[name] = rasterise(drawing)
        save(images[name], ROOT / "data" / folder / name)
        if svg_folder:
            source = Path(svg_folder, folder, name).with_suffix(".svg")
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(drawing, encoding="utf-8")
    return images


def main(svg_folder: str | None = None) -> None:
    write("scenery", scenery_drawings(), svg_folder)
    for name in (each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if each.ispkg):
        images = write(f"decks/{name}", deck_drawings(import_module(f"tools.art.{name}").DECK), svg_folder)
        contact_sheet(images).save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
