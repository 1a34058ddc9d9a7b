"""The table, as an onlooker sees it or from a player's own seat."""

from functools import cache

from PIL import Image, ImageDraw

from bot.engine import View
from bot.pictures.alt import table_alt
from bot.pictures.canvas import (
    GOLD,
    INK,
    MINT,
    PAPER,
    SHADE,
    SIDE_COLOURS,
    WIDTH,
    WINE,
    Picture,
    Point,
    baize,
    disc,
    finish,
    place,
    prop,
    slab,
)
from bot.pictures.deck import Cut, lay, spread
from bot.pictures.lettering import fit, player_names, width_of, write
from bot.pictures.seating import PLACES, STOCK, Place
from bot.pictures.tableau import Tableau
from bot.text.translations import Language

_HEIGHT, _HEIGHT_WITH_HAND = 294, 372
_HAND_TOP = 294  # the picture's edge cuts the cards off, as if they were held
_PLATE = (176, 44)
_CROWN_HEIGHT = 36


def table_picture(t: Language, view: View, names: tuple[str, ...]) -> Picture:
    """Draw the public part of a view. `names` are by seat, as the users wrote them."""
    return tableau_picture(t, Tableau.public(t, view, names))


def tableau_picture(t: Language, tableau: Tableau) -> Picture:
    """The table, turned so that the viewer sits nearest."""
    seats = len(tableau.names)
    places = [PLACES[seats][(seat - (tableau.viewer or 0)) % seats] for seat in range(seats)]
    image = _cloth(_HEIGHT if tableau.viewer is None else _HEIGHT_WITH_HAND).copy()
    _face_down_and_shown(t, image, tableau, places)
    _trick(image, tableau, places)
    for seat, name in enumerate(player_names(t, tableau.names, _PLATE[0] - 16)):
        _seat(t, image, tableau, seat, t("You") if seat == tableau.viewer else name, places[seat].plate)
    for seat, speech in tableau.speeches:
        _bubble(image, speech, places[seat])
    cut = Cut.MEDIUM if len(tableau.hand) <= 13 else Cut.SMALL
    spread(image, tableau.hand, cut, (WIDTH // 2, _HAND_TOP + cut.height // 2), WIDTH - 36, raised=tableau.playable)
    return finish(image, table_alt(t, tableau), quality=52, sharp_colour=False)


def load_table() -> None:
    _empty_place()
    prop("crown", _CROWN_HEIGHT)
    for height in (_HEIGHT, _HEIGHT_WITH_HAND):
        finish(_cloth(height), "")  # Pillow imports its encoders on first use


def _face_down_and_shown(t: Language, image: Image.Image, tableau: Tableau, places: list[Place]) -> None:
    if tableau.stock_size:
        x, y = STOCK[len(places)]
        lay(image, None, Cut.SMALL, (x, y))
        disc(image, (x, y), 23, PAPER)
        write(image, str(tableau.stock_size), (x, y), 28, INK, 40)
    for seat, card in tableau.drawn:
        lay(image, card, Cut.SMALL, (660, places[seat].card[1]))
    if tableau.drawn:
        write(image, t("Drawn"), (612, 144), 24, MINT, 156, "right")
    if tableau.monte:
        write(image, t("Monte"), (360, 32), 24, MINT, 300)
        spread(image, tableau.monte, Cut.SMALL, (360, 110), 300)


def _trick(image: Image.Image, tableau: Tableau, places: list[Place]) -> None:
    if tableau.turn is not None and tableau.awaits_card and not tableau.monte:
        place(image, _empty_place(), places[tableau.turn].card)
    # The winning card goes down last, so that nothing covers its marks.
    for seat, card in sorted(tableau.plays, key=lambda play: play[0] == tableau.winner):
        x, y = places[seat].card
        if seat == tableau.winner:
            slab(image, (x, y), (Cut.PLAYED.width + 14, Cut.PLAYED.height + 14), GOLD, 13)
        lay(image, card, Cut.PLAYED, (x, y))
        if seat == tableau.winner:
            place(image, prop("crown", _CROWN_HEIGHT), (x + 30, y - 60))


def _seat(t: Language, image: Image.Image, tableau: Tableau, seat: int, name: str, centre: Point) -> None:
    colour = SIDE_COLOURS[tableau.sides[seat]] if tableau.sides else WINE if seat == tableau.soloist else SHADE
    rim, rim_colour = (6, GOLD) if seat == tableau.turn else (1, MINT)
    slab(image, centre, (_PLATE[0] + 2 * rim, _PLATE[1] + 2 * rim), rim_colour, 16 + rim)
    slab(image, centre, _PLATE, colour, 16)
    write(image, name, centre, 28, "white", _PLATE[0] - 16)
    if seat == tableau.dealer:
        button = (centre[0] + (80 if centre[0] > WIDTH // 2 else -80), centre[1] + 26)
        disc(image, button, 16, INK)
        disc(image, button, 14, PAPER)
        write(image, t("Dealer")[0], button, 22, WINE, 26)


def _bubble(image: Image.Image, speech: str, spot: Place) -> None:
    text, size = fit(speech, 32, 128)
    (x, y), width = spot.speech, width_of(text, size) + 26
    x += spot.tail[0] * (154 - width) // 2  # up to the speaker's card
    slab(image, (x, y), (width, 48), "white", 18)
    place(image, _tail(spot.tail), (x + spot.tail[0] * (width // 2 + 7), y + spot.tail[1] * 31))
    write(image, text, (x, y), size, WINE, 128)


@cache
def _cloth(height: int) -> Image.Image:
    """Shared between threads: copy it before drawing."""
    return baize(height)


@cache
def _tail(towards: Point) -> Image.Image:
    large = Image.new("RGBA", (80, 80), "#ffffff00")
    ImageDraw.Draw(large).polygon(((0, 0), (80, 0), (40, 80)), "white")
    return large.rotate(90 * towards[0]).reduce(4)


@cache
def _empty_place() -> Image.Image:
    large = Image.new("RGBA", (Cut.PLAYED.width * 3, Cut.PLAYED.height * 3), GOLD + "00")
    ImageDraw.Draw(large).rounded_rectangle((6, 6, large.width - 7, large.height - 7), 27, GOLD + "20", GOLD + "d0", 8)
    return large.reduce(3)
