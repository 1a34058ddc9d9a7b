"""The table, as an onlooker sees it or from a player's own seat."""

from collections.abc import Iterator
from functools import lru_cache

from bot.engine import View
from bot.pictures import moments, pieces
from bot.pictures.alt import table_alt
from bot.pictures.canvas import SHADE, SIDE_COLOURS, WINE, Picture
from bot.pictures.lettering import SMALLEST_ON_THE_TABLE, player_names, width_of
from bot.pictures.mosaic import WIDTH, Box, Tile, joined, tile
from bot.pictures.seating import (
    BANNER,
    FOOT,
    HAND_HEIGHT,
    SEATINGS,
    UNDER_THE_BANNER,
    Place,
    Seating,
    in_a_row,
)
from bot.pictures.tableau import Tableau
from bot.text.translations import Language
from bot.text.words import COMPUTER_NAMES, bid_name, computer_label

# Tiles are kept by how long they are of use, so that one kind does not push out another. 400 tables fit, in 70 MB.
_lasting = lru_cache(maxsize=4096)(tile)  # the same at every table: about 3 kB each
_for_a_game = lru_cache(maxsize=12288)(tile)  # a name: 2 kB
_for_a_trick = lru_cache(maxsize=2560)(tile)  # a last trick, or a name in a row: 3 kB
_for_a_turn = lru_cache(maxsize=2048)(tile)  # a hand, the monte or declarations: 12 kB

_PLAIN = "#3d5566"


def table_picture(t: Language, view: View, names: tuple[str, ...]) -> Picture:
    """Draw the public part of a view. `names` are by seat, as the users wrote them."""
    return tableau_picture(t, Tableau.public(t, view, names))


def tableau_picture(t: Language, tableau: Tableau) -> Picture:
    """The table, turned so that the viewer sits nearest. A viewer's picture has one size throughout a game."""
    return Picture.jpeg(joined(height_of(tableau), tiles(t, tableau)), table_alt(t, tableau))


def height_of(tableau: Tableau) -> int:
    is_full = tableau.viewer is not None or tableau.tallies
    return SEATINGS[len(tableau.names)].height + (HAND_HEIGHT if is_full else FOOT)


def hand_proportion(seats: int) -> float:
    """The height of a player's picture, as a share of its width."""
    return (SEATINGS[seats].height + HAND_HEIGHT) / WIDTH


def tiles(t: Language, tableau: Tableau) -> Iterator[Tile]:
    seats = len(tableau.names)
    seating = SEATINGS[seats]
    if tableau.tallies:
        yield _count(t, tableau, Box(0, 0, WIDTH, seating.height))
        seating = Seating(seating.height, in_a_row(seats, seating.height))
    elif tableau.viewer is not None:
        edge = Box(0, seating.height, WIDTH, HAND_HEIGHT)
        kept = tile if tableau.playable else _for_a_turn  # raised cards are seen only once
        yield kept(edge, pieces.held_cards, t.deck, tableau.hand, tableau.playable)
    if tableau.declarations:
        names = _names(t, tableau, 200 if len(tableau.declarations) <= 2 else 92)
        yield _for_a_turn(BANNER, moments.declarations, t, tuple((names[d.seat], d) for d in tableau.declarations))
        seating = UNDER_THE_BANNER[seats]
    places = [seating.places[(seat - (tableau.viewer or 0)) % seats] for seat in range(seats)]
    yield from _players(t, tableau, places)
    yield from _cards(t, tableau, seating, places)
    yield from _corners(t, tableau, seating)


def _names(t: Language, tableau: Tableau, room: int, *, in_one_line: bool = True) -> list[str]:
    """In one line, the computers all go without their mark if one of them lacks room for it."""
    names = list(player_names(t, tableau.names, room, SMALLEST_ON_THE_TABLE))
    computers = [seat for seat, name in enumerate(names) if in_one_line and name == computer_label(t, seat)]
    if any(width_of(names[seat], SMALLEST_ON_THE_TABLE) > room for seat in computers):
        for seat in computers:
            names[seat] = COMPUTER_NAMES[seat]
    if tableau.viewer is not None:
        names[tableau.viewer] = t("You")
    return names


def _colour(tableau: Tableau, seat: int, plain: str) -> str:
    return SIDE_COLOURS[tableau.sides[seat]] if tableau.sides else WINE if seat == tableau.soloist else plain


def _players(t: Language, tableau: Tableau, places: list[Place]) -> Iterator[Tile]:
    is_in_a_row = bool(tableau.tallies or tableau.declarations)
    margin = pieces.PLATE_MARGIN + pieces.DEALERS_ROOM * (len(places) == 2)
    widths = {place.plate.width for place in places}
    names = {width: _names(t, tableau, width - margin, in_one_line=is_in_a_row) for width in widths}
    kept = _for_a_trick if is_in_a_row else _for_a_game
    for seat, (plate, *_) in enumerate(places):
        mark = t("Dealer")[0] if seat == tableau.dealer and not is_in_a_row else ""
        yield kept(
            plate, pieces.plate, names[plate.width][seat], _colour(tableau, seat, SHADE), seat == tableau.turn, mark
        )
    for seat, words, is_loud in tableau.speeches:
        if box := places[seat].speech:
            yield _lasting(box, pieces.speech, words, is_loud, places[seat].tail)


def _cards(t: Language, tableau: Tableau, seating: Seating, places: list[Place]) -> Iterator[Tile]:
    if len(places) == 3 and seating.stock and (tableau.monte or tableau.stock_size):
        # The monte covers the places for the cards.
        yield _for_a_turn(
            seating.stock, pieces.monte, t.deck, t("Monte"), tableau.monte or (None,) * tableau.stock_size
        )
        return
    played = dict(tableau.plays)
    for seat, place in enumerate(places):
        if seat in played:
            wins = seat == tableau.winner
            yield _lasting(place.card, pieces.played_card, t.deck, played[seat], wins, tableau.is_taken and not wins)
        else:
            yield _lasting(place.card, pieces.empty_place, tableau.awaits_card and seat == tableau.turn)
    if seating.stock and tableau.stock_size:
        yield _lasting(seating.stock, pieces.stock, t.deck, tableau.stock_size)
    for seat, card in tableau.drawn:
        if box := places[seat].drawn:
            yield _lasting(box, pieces.played_card, t.deck, card, False, False)
    for box in seating.drawn_labels if tableau.drawn else ():
        yield _lasting(box, pieces.caption, t("Drawn"))


def _corners(t: Language, tableau: Tableau, seating: Seating) -> Iterator[Tile]:
    if seating.last_trick and (last := tableau.last_trick) and not tableau.is_taken:
        nearest = ((tableau.viewer or 0) - last.leader) % last.seats
        cards = last.cards[nearest:] + last.cards[:nearest]
        winner = cards.index(last.best)
        yield _for_a_trick(seating.last_trick, pieces.last_trick, t.deck, t("Last trick"), cards, winner)
    if seating.badge and tableau.trumps is not None:
        yield _lasting(seating.badge, pieces.trumps, t.deck, t("Trumps"), tableau.trumps)
    elif seating.badge and tableau.contract:
        yield _lasting(seating.badge, pieces.contract, t.deck, bid_name(t, tableau.contract), tableau.called)


def _count(t: Language, tableau: Tableau, box: Box) -> Tile:
    names = _names(t, tableau, 170)
    rows = []
    for tally in tableau.tallies:
        seats = sorted(tally.taken.seats, key=lambda seat: seat != tableau.viewer)
        rows.append((" & ".join(names[seat] for seat in seats), _colour(tableau, seats[0], _PLAIN), tally))
    return tile(box, moments.count, t, tableau.sweep, tuple(rows))
