"""A deck in the spirit of the Neapolitan pack."""

from bot.engine import Suit
from tools.art.cards import HEIGHT, WIDTH, Deck
from tools.art.inks import GOLD, RED
from tools.art.napoletane.courts import court
from tools.art.napoletane.pips import pips
from tools.art.napoletane.suits import INDEX_COLOURS, coin, sign
from tools.art.pen import around, at, box, clipped, line, oval, shape, wash


def _back() -> str:
    panel = box(12, 12, WIDTH - 24, HEIGHT - 24, 8)
    tile = around(4, wash("M0,-3 C-7,-8 -4,-14 0,-18 C4,-14 7,-8 0,-3Z", RED.base)) + wash(oval(18, 18, 2.6), GOLD.base)
    tiles = (at(120 + 36 * x, 192 + 36 * y, tile) for x in range(-3, 4) for y in range(-5, 6))
    rays = around(16, shape("M-10,-50 L0,-80 L10,-50Z", GOLD.base, width=1.5))
    return at(
        0,
        0,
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


_EMOJI_SCALES = {Suit.DENARI: 0.53, Suit.COPPE: 0.62, Suit.SPADE: 0.78, Suit.BASTONI: 0.68}
DECK = Deck(court, pips, sign, INDEX_COLOURS, _EMOJI_SCALES, coin(), _back())
