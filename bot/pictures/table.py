"""The table as a spectator sees it."""

from functools import cache

from PIL import Image, ImageDraw

from bot.engine import Auction, Phase, Trick, View
from bot.pictures.alt import table_alt
from bot.pictures.canvas import (
    GOLD,
    INK,
    MINT,
    PAPER,
    SHADE,
    SIDE_COLOURS,
    WINE,
    Picture,
    Point,
    backdrop,
    disc,
    finish,
    place,
    prop,
    slab,
)
from bot.pictures.deck import Cut, lay, row, spread
from bot.pictures.lettering import fit, player_name, width_of, write
from bot.pictures.seating import PLACES, STOCK, Place
from bot.pictures.showing import has_partners, is_before_play, last_drawn, main_trick, speeches
from bot.translations import Language
from bot.words import win_name

_PLATE = (180, 46)
_TRICK_CROWN, _LAST_TRICK_CROWN = 40, 24


def table_picture(t: Language, view: View, names: tuple[str, ...]) -> Picture:
    """Draw the public part of a view. `names` are by seat, as the users wrote them."""
    image = backdrop("table").copy()
    _progress(t, image, view)
    if has_partners(view):
        _scoreboard(image, view)
    if view.stock_size:
        _stock(image, view)
    _drawn(t, image, view)
    if view.auction and view.auction.monte and is_before_play(view):
        _exchange(t, image, view.auction)
    else:
        _trick(image, view)
    if view.tricks and view.trick.cards:
        _last_trick(t, image, view.tricks[-1])
    said = speeches(t, view)
    for seat, spot in enumerate(PLACES[view.seats]):
        _seat(t, image, view, seat, player_name(t, names[seat], seat + 1))
        _aside(image, view, seat, spot, said.get(seat))
    return finish(image, table_alt(t, view, names))


def load_table() -> None:
    _empty_place()
    for height in (_TRICK_CROWN, _LAST_TRICK_CROWN):
        prop("crown", height)
    finish(backdrop("table"), "")  # Pillow imports its encoders on first use


def _progress(t: Language, image: Image.Image, view: View) -> None:
    deals = view.variant.length(view.rules)
    deal = t("Deal {number}", number=view.deal)
    if deals:
        deal = t("Deal {number} of {total}", number=view.deals_played + 1, total=deals)
    if view.settlement and view.settlement.sweep:
        stage = win_name(view.settlement.sweep)
    elif view.turn is None:
        stage = t("Game over") if view.result else t("Deal over")
    elif view.auction and is_before_play(view):
        stage = t("Auction")
    else:
        stage = t("Trick {number}", number=max(len(view.tricks) + bool(view.trick.cards), 1))
    write(image, deal, (26, 420), 24, MINT, 166, "left")
    write(image, stage, (26, 449), 24, GOLD if view.turn is None else MINT, 172, "left")


def _scoreboard(image: Image.Image, view: View) -> None:
    for side, points in enumerate(view.score):
        x = 66 + side * 88
        slab(image, (x, 56), (84, 64), PAPER, 14)
        slab(image, (x, 56), (80, 60), SIDE_COLOURS[side])
        write(image, str(points), (x, 56), 46, PAPER, 72)
        if view.settlement:
            write(image, _signed(view.settlement.points[side]), (x, 108), 32, GOLD, 80)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def _stock(image: Image.Image, view: View) -> None:
    x, y = STOCK[view.seats]
    for depth in (4, 0):
        lay(image, None, Cut.SMALL, (x + depth, y + depth))
    disc(image, (x, y + 60), 21, PAPER)
    write(image, str(view.stock_size), (x, y + 60), 28, INK, 38)


def _drawn(t: Language, image: Image.Image, view: View) -> None:
    drawn = last_drawn(view)
    for seat, card in drawn:
        lay(image, card, Cut.SMALL, (218, PLACES[view.seats][seat].card[1]))
    if drawn:
        write(image, t("Drawn"), (218, 240), 24, MINT, 156)


def _exchange(t: Language, image: Image.Image, auction: Auction) -> None:
    write(image, t("Monte"), (360, 44), 28, MINT, 300)
    spread(image, auction.monte, Cut.SMALL, (360, 132), 316)
    shown = [(label, card) for label, card in ((t("Called"), auction.called), (t("Given"), auction.given)) if card]
    for index, (label, card) in enumerate(shown):
        x = 360 + index * 136 - (len(shown) - 1) * 68
        write(image, label, (x, 214), 24, MINT, 128)
        lay(image, card, Cut.SMALL, (x, 294))


def _trick(image: Image.Image, view: View) -> None:
    trick, places = main_trick(view), PLACES[view.seats]
    if view.turn is not None and view.phase is Phase.PLAY and not trick.is_complete:
        place(image, _empty_place(), places[view.turn].card)
    for seat, card in trick.plays():
        if trick.is_complete and seat == trick.winner:
            slab(image, places[seat].card, (Cut.MEDIUM.width + 14, Cut.MEDIUM.height + 14), GOLD, 14)
            lay(image, card, Cut.MEDIUM, places[seat].card)
        else:
            lay(image, card, Cut.THROWN, places[seat].card)
    if trick.is_complete:
        x, y = places[trick.winner].card
        place(image, prop("crown", _TRICK_CROWN), (x + 34, y - 80))


def _last_trick(t: Language, image: Image.Image, trick: Trick) -> None:
    cut = Cut.SMALL if trick.seats <= 4 else Cut.TINY
    top = 464 - cut.height
    write(image, t("Last trick"), (618, top - 28), 22, MINT, 172)
    spots = row(trick.seats, cut, (618, top + cut.height // 2), 172)
    for (seat, card), (x, y) in zip(trick.plays(), spots, strict=True):
        lay(image, card, cut, (x, y))
        if seat == trick.winner:
            place(image, prop("crown", _LAST_TRICK_CROWN), (x - cut.width // 2 + 16, top - 8))


def _seat(t: Language, image: Image.Image, view: View, seat: int, name: str) -> None:
    spot = PLACES[view.seats][seat]
    colour = SIDE_COLOURS[view.side_of(seat)] if has_partners(view) else SHADE
    if view.auction and view.auction.soloist == seat:
        colour = WINE
    if not has_partners(view):
        slab(image, spot.score, (62, 40), PAPER)
        write(image, str(view.score[view.side_of(seat)]).replace("-", "−"), spot.score, 32, INK, 56)
    rim, rim_colour = (6, GOLD) if seat == view.turn else (1, MINT)
    slab(image, spot.plate, (_PLATE[0] + 2 * rim, _PLATE[1] + 2 * rim), rim_colour, 16 + rim)
    slab(image, spot.plate, _PLATE, colour, 16)
    write(image, name, spot.plate, 28, "white", _PLATE[0] - 16)
    if seat == view.dealer:
        disc(image, spot.button, 18, INK)
        disc(image, spot.button, 16, PAPER)
        write(image, t("Dealer")[0], spot.button, 24, WINE, 28)


def _aside(image: Image.Image, view: View, seat: int, spot: Place, speech: str | None) -> None:
    """Beside a seat goes what it has just scored, or else what it has said."""
    if view.settlement and view.tricks and not has_partners(view):
        write(image, _signed(view.settlement.points[view.side_of(seat)]), spot.speech, 38, GOLD, 100)
    elif speech:
        text, size = fit(speech, 28, 124)
        x, y = spot.speech
        slab(image, spot.speech, (width_of(text, size) + 26, 44), "white", 20)
        place(image, _tail(spot.tail), (x + spot.tail[0] * 28, y + spot.tail[1] * 28))
        write(image, text, spot.speech, size, WINE, 124)


@cache
def _tail(towards: Point) -> Image.Image:
    large = Image.new("RGBA", (160, 80), "#ffffff00")
    base = 40 - towards[1] * 40
    ImageDraw.Draw(large).polygon(((40, base), (120, base), (80 + towards[0] * 76, 80 - base)), "white")
    return large.reduce(4)


@cache
def _empty_place() -> Image.Image:
    large = Image.new("RGBA", (Cut.MEDIUM.width * 3, Cut.MEDIUM.height * 3), GOLD + "00")
    ImageDraw.Draw(large).rounded_rectangle((6, 6, large.width - 7, large.height - 7), 27, GOLD + "20", GOLD + "d0", 8)
    return large.reduce(3)
