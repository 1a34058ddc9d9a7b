"""Whole cards: the faces, the back and the emoji."""

from bot.engine import Card, Rank, Suit
from tools.art.courts import court
from tools.art.inks import GOLD, PAPER, RED, WHITE
from tools.art.pen import around, at, box, clipped, letter, line, oval, shape, svg, wash
from tools.art.pips import pips
from tools.art.suits import INDEX_COLOURS, coin, sign

WIDTH, HEIGHT = 240, 384
_EDGE = box(1, 1, WIDTH - 2, HEIGHT - 2, 16)
_STOCK = wash(_EDGE, PAPER) + line(_EDGE, "#a8987a", 2)


def face(card: Card) -> str:
    is_court = Rank.FANTE <= card.rank <= Rank.RE
    index = letter(38, 67, card.rank.code, 78, INDEX_COLOURS[card.suit]) + at(89, 40, sign(card.suit), scale=0.43)
    return svg(WIDTH, HEIGHT, _STOCK, court(card) if is_court else pips(card), index, at(22, 362, _value(card)))


def _value(card: Card) -> str:
    """A disc in three parts, with one filled for each third of a point."""
    if not card.thirds:
        return ""
    third, colour = "M0,0 V-12 A12,12 0 0 1 10.39,6Z", INDEX_COLOURS[card.suit]
    filled = around(card.thirds, wash(third, colour))
    return (
        wash(oval(0, 0, 12), "#e9dec2")
        + filled
        + around(3, line("M0,0 V-12", PAPER, 1.6))
        + line(oval(0, 0, 12), colour)
    )


def back() -> str:
    panel = box(12, 12, WIDTH - 24, HEIGHT - 24, 8)
    tile = around(4, wash("M0,-3 C-7,-8 -4,-14 0,-18 C4,-14 7,-8 0,-3Z", RED.base)) + wash(oval(18, 18, 2.6), GOLD.base)
    tiles = (at(120 + 36 * x, 192 + 36 * y, tile) for x in range(-3, 4) for y in range(-5, 6))
    rays = around(16, shape("M-10,-50 L0,-80 L10,-50Z", GOLD.base, width=1.5))
    return svg(
        WIDTH,
        HEIGHT,
        _STOCK,
        wash(panel, "#75122a"),
        clipped(box(22, 22, WIDTH - 44, HEIGHT - 44), *tiles),
        line(box(21, 21, WIDTH - 42, HEIGHT - 42, 4), GOLD.base, 3),
        at(
            120,
            192,
            wash(oval(0, 0, 84), "#75122a"),
            line(oval(0, 0, 84), GOLD.base, 3),
            rays,
            at(0, 0, coin(), scale=1.15),
        ),
    )


def emoji(card: Card) -> str:
    """Discord shows it at 22 pixels, so it is the corner alone."""
    colour, edge = INDEX_COLOURS[card.suit], box(3, 3, 122, 122, 18)
    index = f'<g transform="translate(39 103) scale(.72 1)">{letter(0, 0, card.rank.code, 116, colour)}</g>'
    scale = {Suit.DENARI: 0.53, Suit.COPPE: 0.62, Suit.SPADE: 0.78, Suit.BASTONI: 0.68}[card.suit]
    return svg(128, 128, wash(edge, WHITE), line(edge, colour, 6), index, at(93, 66, sign(card.suit), scale=scale))
