"""Photograph the demo at the width of a phone.

`python -m tools.screenshots` makes the README's pictures: an animation of one trick, and a still of three screens.
`python -m tools.screenshots FOLDER it` writes the main screens in one language into a folder, to be looked over.
"""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator

from bot.core.settings import Settings
from bot.engine import VARIANTS
from tests.harness.browser import Visitor, visit

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 1  # the visitor leads to the first trick, and holds the 3 and the 2 of the first suit
BACKGROUND = "#313338"
SHARP = 1.5  # pixels of the README's pictures for each of the page's
MOVES_BEFORE_STILL = 4
FIRST_AND_LAST_FRAME_MS = 2500
COMMANDS = ("bottles", *(f"tressette {name}" for name in ("stats", "history", "rules", "learn", "preferences")))


async def photograph(visitor: Visitor, message: Locator | None = None) -> Image.Image:
    return Image.open(BytesIO(await visitor.screenshot(None, message))).convert("RGB")


async def animate_a_trick(target: Path) -> None:
    """From the lead to the next turn, each frame shown for as long as it stood on the page."""
    async with visit(seed=SEED, scale=SHARP, pace=Settings.model_fields["pace"].default) as visitor:
        await visitor.press("start:")
        await visitor.moves.first.wait_for()
        await visitor.press("Busso")
        frames, times = [await photograph(visitor)], []
        await visitor.moves.first.click()
        await visitor.moves.first.wait_for(state="detached")
        while not times or not await visitor.moves.count():
            times.append(time.monotonic())
            frames.append(await photograph(visitor))
            await visitor.page.wait_for_timeout(200)
        times.append(time.monotonic())
        await visitor.settle()
        frames.append(await photograph(visitor))
    stood = [round(1000 * (after - before)) for before, after in pairwise(times)]
    durations = [FIRST_AND_LAST_FRAME_MS, *stood, FIRST_AND_LAST_FRAME_MS]
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=durations, quality=80, minimize_size=True)


async def a_game(visitor: Visitor, game: str) -> AsyncIterator[tuple[str, Locator]]:
    """Play one deal against the computers, and name the messages worth a look."""
    await visitor.slash("tressette new", game=game, deals=1)
    yield "lobby", visitor.having("start:")
    await visitor.press("start:")
    yield "first-hand", visitor.hand
    for _ in range(MOVES_BEFORE_STILL):
        await visitor.move()
    yield "hand", visitor.hand
    yield "table", visitor.having("hand:")
    closings = visitor.page.locator("[data-id^='rematch:']")
    before = await closings.count()
    while await closings.count() == before:
        await visitor.move()
    yield "closing", visitor.having("rematch:")


async def three_screens(target: Path) -> None:
    async with visit(None, seed=SEED, scale=SHARP) as visitor:
        shots = {name: await photograph(visitor, message) async for name, message in a_game(visitor, "tressette")}
    chosen = [shots[name] for name in ("table", "hand", "closing")]
    sheet = Image.new("RGB", (sum(shot.width for shot in chosen), max(shot.height for shot in chosen)), BACKGROUND)
    for place, shot in enumerate(chosen):
        sheet.paste(shot, (place * shot.width, 0))
    sheet.save(target, quality=85)


async def tour(folder: Path, language: str) -> None:
    async with visit(None, language=language, seed=SEED) as visitor:
        for game in VARIANTS:
            async for name, message in a_game(visitor, game):
                await visitor.screenshot(folder / f"{game}-{name}.png", message)
        for command in COMMANDS:
            await visitor.slash(command)
            await visitor.screenshot(folder / f"{command.split()[-1]}.png", visitor.newest)


def main() -> None:
    if len(sys.argv) > 1:
        asyncio.run(tour(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "en"))
    else:
        asyncio.run(animate_a_trick(IMAGES / "trick.webp"))
        asyncio.run(three_screens(IMAGES / "screens.webp"))


if __name__ == "__main__":
    main()
