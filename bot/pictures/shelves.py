"""The top shelves of a server's wine cellar."""

from PIL import Image

from bot.pictures.canvas import GOLD, INK, PAPER, WIDTH, Picture, backdrop, disc, finish, place, prop
from bot.pictures.lettering import drawable, player_name, width_of, write
from bot.text.translations import Language
from bot.text.words import bottles, plain_name

MAX_SHELVES = 5
SHELF_BOTTLE_HEIGHT = 68
_BOTTLES_ON_A_SHELF = 11
_HEADING, _PITCH, _NAME_ROOM = 68, 90, 256
MEDALS = {1: GOLD, 2: "#d5d9e0", 3: "#dd9560"}


def shelves_picture(t: Language, title: str, shelves: tuple[tuple[int, str, int], ...]) -> Picture:
    """Each shelf is a place, a name and a number of bottles."""
    if len(shelves) > MAX_SHELVES:
        raise ValueError(f"a picture holds {MAX_SHELVES} shelves, not {len(shelves)}")
    image = backdrop("cellar").crop((0, 0, WIDTH, _HEADING + max(len(shelves), 1) * _PITCH + 14))
    write(image, title, (WIDTH // 2, 38), 38, GOLD, WIDTH - 48)
    for floor in range(_HEADING + _PITCH - 14, image.height, _PITCH):
        for colour, top, bottom in (("#c58a4c", 0, 4), ("#8a5228", 4, 13), ("#170c08", 13, 17)):
            image.paste(colour, (14, floor + top, WIDTH - 14, floor + bottom))
    most = max((count for *_, count in shelves), default=0)
    for index, (rank, name, count) in enumerate(shelves):
        y = _HEADING + index * _PITCH + 42
        disc(image, (48, y), 25, MEDALS.get(rank, "#b39b84"))
        write(image, str(rank), (48, y), 32, INK, 44)
        _name(image, player_name(t, name, rank), y)
        for slot in range(_bottles_shown(count, most)):
            place(image, prop("bottle", SHELF_BOTTLE_HEIGHT), (364 + slot * 23, y + 1))
        write(image, str(count).replace("-", "−"), (WIDTH - 22, y), 38, GOLD, 86, "right")
    entries = (f"{rank}. {plain_name(name, 67)}: {bottles(t, count)}." for rank, name, count in shelves)
    return finish(image, " ".join((f"{plain_name(title, 100)}.", *entries)), sharp_colour=False)


def _bottles_shown(count: int, most: int) -> int:
    """One for one while they fit; after that, in proportion to the fullest shelf, rounded up."""
    return count if most <= _BOTTLES_ON_A_SHELF else -(-count * _BOTTLES_ON_A_SHELF // most)


def _name(image: Image.Image, name: str, y: int) -> None:
    first, _, second = name.partition(" & ")
    if second and width_of(drawable(name), 28) > _NAME_ROOM:
        write(image, first, (86, y - 16), 28, PAPER, _NAME_ROOM, "left")
        write(image, f"& {second}", (86, y + 15), 28, PAPER, _NAME_ROOM, "left")
    else:
        write(image, name, (86, y), 32, PAPER, _NAME_ROOM, "left")
