"""A deck in the pattern of Trieste, which the Adriatic coast plays with."""

from bot.engine import Suit
from tools.art.cards import HEIGHT, WIDTH, Deck
from tools.art.inks import WHITE
from tools.art.pen import around, at, box, clipped, line, oval, shape, wash
from tools.art.triestine.courts import court
from tools.art.triestine.inks import BLUE, RED, YELLOW
from tools.art.triestine.pips import pips
from tools.art.triestine.suits import INDEX_COLOURS, coin, petal, sign


def _back() -> str:
    tile = line("M0,-20 L16,0 L0,20 L-16,0Z", BLUE.light, 1.6) + around(4, wash(petal(8, 4.5), WHITE))
    tiles = (at(120 + 32 * x, 192 + 40 * y, tile) for x in range(-3, 4) for y in range(-4, 5))
    lozenge = shape("M0,-112 L84,0 L0,112 L-84,0Z", RED.base, line("M0,-101 L76,0 L0,101 L-76,0Z", YELLOW.base, 2.5))
    return (
        wash(box(12, 12, WIDTH - 24, HEIGHT - 24, 8), BLUE.dark)
        + clipped(box(22, 22, WIDTH - 44, HEIGHT - 44), *tiles)
        + line(box(21, 21, WIDTH - 42, HEIGHT - 42, 4), YELLOW.base, 3)
        + at(120, 192, lozenge, around(2, wash(oval(0, -72, 7), YELLOW.base)), coin())
    )


_EMOJI_SCALES = {Suit.DENARI: 0.53, Suit.COPPE: 0.62, Suit.SPADE: 0.8, Suit.BASTONI: 0.68}
DECK = Deck(court, pips, sign, INDEX_COLOURS, _EMOJI_SCALES, coin(), _back())
