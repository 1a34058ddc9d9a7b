"""Photograph the real bot at the width of a phone.

`python -m tools.screenshots` redraws the README's picture.
`python -m tools.screenshots FOLDER it` writes every screen in one language into a folder, to be looked over.
"""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from PIL import Image

from bot.translations import Language, language
from tests.harness.browser import phone, photograph
from tests.harness.club import Club, Room, buttons, moves_on, open_club, parts

README_PICTURE = Path(__file__).parents[1] / "docs" / "images" / "screens.png"
README_SCREENS = ("table", "hand", "closing")
SEED = 3
BACKGROUND = "#313338"

Shots = AsyncIterator[tuple[str, Room, Any, Any]]  # a name, and the room, viewer and message to photograph


def table_of(room: Room) -> Any:
    return next(message for message in reversed(room.messages()) if parts(message, 12))


async def play(room: Room, people: list[Any], turns: int) -> Any:
    """Make the computer's choices for the people, and return whoever is on turn then."""
    while room.live:
        member = next(each for each in people if moves_on(room.panel(each)))
        if not turns:
            return member
        move = str(await room.live.suggestion(room.game.turn, room.live.session.setup.level))
        await room.slash(member, "play", card=move)
        turns -= 1
    return people[0]


async def a_game(club: Club, t: Language) -> Shots:
    room, people = club.room, club.members[:3]
    await room.slash(people[0], "new")
    for member in people[1:]:
        await room.press(member, t("Join"))
    await people[1].submit_modal(await room.press(people[1], t("Cut")), {"word": "salute"})
    yield "lobby", room, people[0], room.having("start")
    await room.press(people[0], t("Start"))
    yield "draw", room, people[0], room.messages()[0]
    member = await play(room, people, 0)
    yield "first-hand", room, member, room.panel(member)
    member = await play(room, people, 6)
    while not (room.game.deals[-1].trick.signal and len(room.game.deals[-1].trick.cards) > 1):
        member = await play(room, people, 1)
    await room.slash(member, "table")
    yield "table", room, member, table_of(room)
    yield "hand", room, member, room.panel(member)
    await room.slash(member, "end")
    await club.wait(31)
    yield "question", room, member, room.having("vote")
    yield "reminder", room, member, room.messages()[-1]
    await play(room, people, -1)
    yield "account", room, member, next(message for message in room.messages() if parts(message, 12))
    yield "closing", room, member, room.having("rematch")


async def after_the_game(club: Club, t: Language) -> Shots:
    room, anna = club.room, club.members[0]
    for command in ("bottles", "stats", "history", "privacy", "rules"):
        yield command, room, anna, (await room.slash(anna, command)).response
    yield "settings", room, club.owner, (await room.slash(club.owner, "tressette-admin settings", target=31)).response
    for command, taps in (("review", [t("Next")]), ("learn", ["Cd", "2d"])):
        message = (await room.slash(anna, command)).response
        yield command, room, anna, message
        for number, label in enumerate(taps, 2):
            await anna.click(message, custom_id=buttons(message)[label]["custom_id"])
            yield f"{command}-{number}", room, anna, message


async def the_family(club: Club, t: Language) -> Shots:
    anna = club.members[0]
    for game, players in (("due", 2), ("perdere", 5), ("calabresella", 3)):
        room = await club.new_room()
        await room.slash(anna, "new", game=game, players=players)
        await room.press(anna, t("Start"))
        yield f"{game}-start", room, anna, room.panel(anna)
        await play(room, [anna], 3)
        yield f"{game}-table", room, anna, table_of(room)
        yield f"{game}-hand", room, anna, room.panel(anna)
        await room.slash(anna, "end")  # or its clock would run out during the next game's photographs


async def take(folder: Path, code: str, only: tuple[str, ...] = ()) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bot = open_club(Path(scratch) / "screens.db", SEED, card_emoji=True, search=not only)
        async with bot as club, phone(height=1600, scale=2 if only else 1) as page:
            club.locales = {member.id: code for member in (*club.members, club.owner)}
            for tour in (a_game,) if only else (a_game, after_the_game, the_family):
                async for name, room, viewer, message in tour(club, language(code)):
                    if name in only or not only:
                        await photograph(page, room, viewer, {folder / f"{name}.png": message})


def side_by_side(paths: list[Path], target: Path) -> None:
    shots = [Image.open(path) for path in paths]
    sheet = Image.new("RGB", (sum(shot.width for shot in shots), max(shot.height for shot in shots)), BACKGROUND)
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * shot.width, 0))
    sheet.save(target, optimize=True)


def main() -> None:
    if len(sys.argv) > 1:
        asyncio.run(take(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "en"))
        return
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(take(Path(folder), "en", README_SCREENS))
        side_by_side([Path(folder) / f"{name}.png" for name in README_SCREENS], README_PICTURE)


if __name__ == "__main__":
    main()
