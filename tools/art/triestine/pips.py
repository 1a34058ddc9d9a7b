"""The aces and the numbered cards."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple
from zlib import crc32

from bot.engine import Card, Rank, Suit
from tools.art.cards import FIELD
from tools.art.inks import INK, WHITE
from tools.art.pen import around, at, bead, box, clipped, line, mirrored, oval, shape, wash
from tools.art.triestine.faces import crown
from tools.art.triestine.inks import BLACK, BLUE, RED, YELLOW
from tools.art.triestine.suits import baton, coin, cup, petal, sword

ROUND_PIPS = {
    2: (1.14, [(0, -84), (0, 82)]),
    3: (0.9, [(0, -98), (0, -1), (0, 96)]),
    4: (0.94, [(x, y) for x in (-53, 53) for y in (-88, 80)]),
    5: (0.88, [(0, -4)] + [(x, y) for x in (-54, 54) for y in (-94, 84)]),
    6: (0.86, [(x, y) for x in (-50, 50) for y in (-99, -6, 87)]),
    7: (0.78, [(0, -52)] + [(x, y) for x in (-64, 64) for y in (-104, 4, 92)]),
}
# The proverbs that the pack's aces have always carried.
MOTTOES = {
    Suit.DENARI: ("NON VAL SAPER", "A CHI HA FORTUNA CONTRA"),
    Suit.COPPE: ("UNA COPPA DI BUON VIN", "FA CORAGGIO FA MORBIN"),
    Suit.SPADE: ("IL GIUOCO DELLA SPADA", "A MOLTI NON AGGRADA"),
    Suit.BASTONI: ("MOLTE VOLTE LE GIUOCATE", "VAN FINIRE A BASTONATE"),
}
_ARC_CENTRE, _ARC_REACH = 62, 78  # how far a curved sword's centre is from the middle, and half its sweep in degrees


class _Strand(NamedTuple):
    drawing: str
    outline: str  # a little larger than the drawing, wherever it is crossed


def pips(card: Card) -> str:
    if card.rank is Rank.ACE:
        return at(*FIELD, _ace(card.suit))
    count = int(card.rank.code)
    if card.suit in (Suit.DENARI, Suit.COPPE):
        return at(*FIELD, _round_pips(card.suit, count))
    return at(*FIELD, at(0, -1, _swords(count) if card.suit is Suit.SPADE else _batons(count)))


def _tulip() -> str:
    """Growing upwards from the origin, 50 high."""
    leaves = mirrored(at(0, -3, shape(petal(24, 8), BLUE.base, width=1.3), turn=52))
    sides = mirrored(at(0, -24, shape(petal(23, 9), RED.base, width=1.3), turn=27))
    return line("M0,0 V-26", BLACK, 2.2) + leaves + at(0, -24, shape(petal(27, 10), YELLOW.base, width=1.3)) + sides


def _blossom() -> str:
    """40 across."""
    leaves = around(4, shape(petal(22, 9), BLUE.base, width=1.2))
    return at(0, 0, leaves, turn=45) + around(4, shape(petal(20, 12), RED.base, width=1.3)) + bead(0, 0, 5, YELLOW.base)


def _spray() -> str:
    """Two tulips from one blossom, 130 high."""
    return around(2, at(0, -16, _tulip())) + _blossom()


def _round_pips(suit: Suit, count: int) -> str:
    scale, places = ROUND_PIPS[count]
    pip = coin() if suit is Suit.DENARI else cup()
    trimmings = {
        2: at(0, -1, _spray(), turn=90),
        3: mirrored(at(76, -1, _spray(), scale=1.05)),
        4: at(0, -4, _spray(), turn=90, scale=1.3),
    }
    return trimmings.get(count, "") + "".join(at(x, y, pip, scale=scale) for x, y in places)


def _woven(under: Sequence[_Strand], over: Sequence[_Strand]) -> str:
    """Each strand passes in turn over and under those that it crosses."""
    risen = (
        clipped(crossing.outline, strand.drawing)
        for one, strand in enumerate(under)
        for other, crossing in enumerate(over)
        if (one + other) % 2
    )
    return "".join(strand.drawing for strand in (*under, *over)) + "".join(risen)


def _swords(count: int) -> str:
    radii = {1: (140,), 2: (124, 144), 3: (111, 129, 147)}[count // 2]
    width = {1: 21, 2: 16.5, 3: 14.5}[count // 2]
    straight = {3: (176, 1.6), 5: (150, 1.22), 7: (150, 1.1)}.get(count)  # only the 3 has room for it to cross the rest
    middle = at(0, 0, sword(straight[0]), scale=straight[1]) if straight else at(0, 0, _spray(), scale=1.1)
    bands = _woven(*([_curved_sword(radius, width, side) for radius in radii] for side in (-1, 1)))
    return bands + middle


def _curved_sword(radius: float, width: float, side: int) -> _Strand:
    def point(out: float, angle: float) -> str:
        x, y = (radius + out) * cos(radians(angle)) - _ARC_CENTRE, (radius + out) * sin(radians(angle))
        return f"{side * x:.2f},{y:.2f}"

    def arc(out: float, start: float, stop: float) -> str:
        is_clockwise = (stop > start) == (side > 0)
        return f"{point(out, start)} A{radius + out},{radius + out} 0 0 {is_clockwise:d} {point(out, stop)}"

    def band(half: float, start: float, stop: float) -> str:
        return f"M{arc(half, start, stop)} L{arc(-half, stop, start)}Z"

    half, end = width / 2, _ARC_REACH
    blade = f"M{point(0, -end - 9)} L{arc(half, 4 - end, end - 2)} L{arc(-half, end - 2, 4 - end)}Z"
    drawing = (
        shape(blade, BLUE.base, line(f"M{arc(-half / 3, -90, 90)}", BLUE.light, width / 4), width=2)
        + shape(band(half * 0.6, end - 2, end + 7), RED.base, width=1.6)
        + shape(band(half + 1.5, end - 3, end), YELLOW.base, width=1.6)
        + shape(band(half * 0.85, end + 6.5, end + 9), YELLOW.base, width=1.6)
        + shape(band(half + 1, -7, 7), YELLOW.base, shape(band(half + 2, -3.2, 3.2), RED.base, width=1.3), width=1.7)
        + "".join(shape(band(half, angle - 1.4, angle + 1.4), YELLOW.base, width=1.3) for angle in (-27, 27))
    )
    return _Strand(drawing, band(half + 1.6, -end, end))


def _batons(count: int) -> str:
    pairs = count // 2
    lean, girth = {1: (27, 1.35), 2: (25, 1.1), 3: (26, 0.9)}[pairs]
    length = 272 / cos(radians(lean)) / girth

    def stave(x: float, side: int) -> _Strand:
        across, slant = (7.5 * girth + 1.6) / cos(radians(lean)), 130 * sin(radians(lean)) / cos(radians(lean)) * side
        outline = f"M{x + slant - across},-130 h{2 * across} L{x - slant + across},130 h{-2 * across}Z"
        return _Strand(
            at(x, 0, baton(length, RED.base if side > 0 else YELLOW.base), turn=side * lean, scale=girth), outline
        )

    places = [(index - (pairs - 1) / 2) * 26 * girth for index in range(pairs)]
    crossed = _woven(*([stave(x, side) for x in places] for side in (-1, 1)))
    upright = at(0, 0, baton(282 / girth, BLUE.base), scale=girth)
    ends = around(2, at(0, -62 - 11 * pairs, _tulip(), scale=1.25 - 0.15 * pairs))
    flanks = mirrored(at(26 + 14 * pairs, 0, _tulip(), turn=90, scale=1.3 - 0.16 * pairs))
    return (upright if count % 2 else ends if pairs < 3 else "") + flanks + crossed


def _scroll(words: str, bend: float) -> str:
    """190 across. Its middle rises by `bend`, or hangs if that is negative."""
    name, course = f"t{crc32(words.encode())}", f"M-92,4.2 Q0,{4.2 - 2 * bend} 92,4.2"
    tail = shape("M78,-4 L104,-1 L96,9 L104,20 L78,17Z", RED.base, width=1.6)
    face = shape(f"M-92,-11 Q0,{-11 - 2 * bend} 92,-11 V11 Q0,{11 - 2 * bend} -92,11Z", WHITE, width=1.8)
    style = f'font-family="Vollkorn" font-weight="bold" font-size="12" text-anchor="middle" fill="{INK}"'
    text = f'<path id="{name}" d="{course}" fill="none"/><text {style}>'
    return mirrored(tail) + face + text + f'<textPath href="#{name}" startOffset="50%">{words}</textPath></text>'


def _ace(suit: Suit) -> str:
    if suit is Suit.DENARI:
        above, below = MOTTOES[suit]
        rays = around(16, at(0, -62, shape(petal(34, 13), YELLOW.base, width=1.6)))
        between = at(0, 0, around(16, at(0, -62, shape(petal(30, 11), RED.base, width=1.6))), turn=11.25)
        figure = at(0, -4, between, rays, at(0, 0, coin(), scale=1.5))
        return figure + at(0, -112, _scroll(above, 18)) + at(0, 100, _scroll(below, -18))
    if suit is Suit.COPPE:
        figure = mirrored(at(56, 56, _tulip(), turn=24, scale=1.1)) + at(0, -18, cup(), _lid(), scale=1.68)
        return figure + _motto(suit, 80)
    tulips = at(44, -30, _tulip(), turn=24, scale=1.6)
    if suit is Suit.SPADE:
        figure = at(0, -2, sword(140), scale=2.1) + at(0, -66, crown(BLUE.dark), scale=1.05)
        return mirrored(tulips, at(56, 132, _tulip(), turn=20, scale=0.9)) + figure + _motto(suit, -14)
    figure = at(0, -2, baton(140), scale=2.08)
    return mirrored(tulips, at(44, 26, _tulip(), turn=156, scale=1.6)) + figure + _motto(suit, -14)


def _motto(suit: Suit, top: float) -> str:
    return "".join(at(0, top + 25 * place, _scroll(words, -3), scale=0.95) for place, words in enumerate(MOTTOES[suit]))


def _lid() -> str:
    side = shape("M19,-39 L37,-43 L9,-64 L4,-63Z", BLUE.base, width=1.5)
    front = shape("M-19,-39 H19 L4,-63 H-4Z", BLUE.light, wash(oval(0, -47, 3.4), RED.base), width=1.5)
    return (
        mirrored(side) + front + shape(box(-10, -67, 20, 5, 2), YELLOW.base, width=1.4) + bead(0, -71.5, 4.6, RED.base)
    )
