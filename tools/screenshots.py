"""Photograph the demo at the width of a phone.

`python -m tools.screenshots` makes the README's pictures: an animation of one trick, and a still of three screens.
`python -m tools.screenshots FOLDER it` writes the main screens in one language into a folder, to be looked over.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator, expect

from bot.computer import Level
from bot.engine import VARIANTS, Play
from tests.harness.browser import Visitor, visit

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 1  # the visitor leads to the first trick, and holds the 3 and the 2 of the first suit
BACKGROUND = "#313338"
SHARP = 1.5  # pixels of the README's pictures for each of the page's
MOVES_BEFORE_STILL = 4
CARDS_IN_A_TRICK = 4
FRAME_MS, LAST_FRAME_MS = 1100, 3000
UNHURRIED = 10  # a pace at which even a busy machine photographs each card
PATIENCE_MS = 60_000
COMMANDS = ("bottles", *(f"tressette {name}" for name in ("stats", "history", "rules", "learn", "preferences")))


async def photograph(visitor: Visitor, message: Locator | None = None) -> Image.Image:
    return Image.open(BytesIO(await visitor.screenshot(None, message))).convert("RGB")


async def animate_a_trick(target: Path) -> None:
    """From a lead with Busso to the next turn: a frame for each card."""
    async with visit(seed=SEED, scale=SHARP, pace=UNHURRIED) as visitor:
        await visitor.press("start:")
        await visitor.moves.first.wait_for(timeout=PATIENCE_MS)
        frames = [await photograph(visitor)]
        await visitor.press("Busso")
        frames.append(await photograph(visitor))
        picture = visitor.hand.locator(".gallery img")
        shown = await picture.get_attribute("src")
        await visitor.moves.first.click()
        for _ in range(CARDS_IN_A_TRICK):
            await expect(picture).not_to_have_attribute("src", shown or "", timeout=PATIENCE_MS)
            shown = await picture.get_attribute("src")
            await visitor.settle()
            frames.append(await photograph(visitor))
    durations = [*[FRAME_MS] * (len(frames) - 1), LAST_FRAME_MS]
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


async def play_well(visitor: Visitor) -> None:
    """Make the expert's move, without its signal."""
    await visitor.moves.first.wait_for()
    [table] = visitor.demo.app.tables.loaded
    move = await table.suggestion(table.scene().view.turn, Level.EXPERT)
    await visitor.page.locator(f"[data-id$=':{move.card if isinstance(move, Play) else move}']:enabled").click()
    await visitor.settle()


async def three_screens(target: Path) -> None:
    """A hand of Marafone in the second deck, a deal's count, and a win."""
    async with visit(None, seed=SEED, scale=SHARP) as visitor:
        await visitor.slash("tressette preferences", deck="triestine")
        await visitor.slash("tressette solo", game="marafone", level="easy")
        [table] = visitor.demo.app.tables.loaded
        await play_well(visitor)
        while len(table.scene().view.trick.cards) < 2:
            await play_well(visitor)
        hand = await photograph(visitor, visitor.hand)
    async with visit(None, seed=SEED, scale=SHARP) as visitor:
        await visitor.slash("tressette new", level="easy")
        await visitor.press("start:")
        while not await visitor.having("rematch:").count():
            await play_well(visitor)
        count = await photograph(visitor, visitor.page.locator("article[data-private]").last)
        shots = [hand, count, await photograph(visitor, visitor.having("rematch:"))]
    sheet = Image.new("RGB", (sum(shot.width for shot in shots), max(shot.height for shot in shots)), BACKGROUND)
    for place, shot in enumerate(shots):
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
