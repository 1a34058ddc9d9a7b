"""What every deck shares: the card's stock, its index and its value, the miniatures and the emoji."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.engine import Card, Rank, Suit
from tools.art.inks import PAPER, WHITE
from tools.art.pen import around, at, box, letter, line, oval, svg, wash

WIDTH, HEIGHT = 240, 384
FIELD = (120, 222)  # the middle of the field below the index, which is 200 by 290
_EDGE = box(1, 1, WIDTH - 2, HEIGHT - 2, 16)
_STOCK = wash(_EDGE, PAPER) + line(_EDGE, "#a8987a", 2)


class Deck(NamedTuple):
    """A deck's own art. The package `tools.art.<name>` has one, called `DECK`."""

    court: Callable[[Card], str]
    pips: Callable[[Card], str]
    sign: Callable[[Suit], str]  # bold, centred on the origin, and about 100 across
    index_colours: Mapping[Suit, str]
    emoji_scales: Mapping[Suit, float]  # at which each sign fills the right half of an emoji
    coin: str  # thrown at a victory; 100 across
    back: str


def face(deck: Deck, card: Card) -> str:
    draw, colour = deck.court if Rank.FANTE <= card.rank <= Rank.RE else deck.pips, deck.index_colours[card.suit]
    index = letter(38, 67, card.rank.code, 78, colour) + at(89, 40, deck.sign(card.suit), scale=0.43)
    return svg(WIDTH, HEIGHT, _STOCK, draw(card), index, at(22, 362, _value(card, colour)))


def _value(card: Card, colour: str) -> str:
    """A disc in three parts, with one filled for each third of a point."""
    if not card.thirds:
        return ""
    third = "M0,0 V-12 A12,12 0 0 1 10.39,6Z"
    filled = around(card.thirds, wash(third, colour))
    return (
        wash(oval(0, 0, 12), "#e9dec2")
        + filled
        + around(3, line("M0,0 V-12", PAPER, 1.6))
        + line(oval(0, 0, 12), colour)
    )


def back(deck: Deck) -> str:
    return svg(WIDTH, HEIGHT, _STOCK, deck.back)


def emoji(deck: Deck, card: Card) -> str:
    """Discord shows it at 22 pixels, so it is the corner alone."""
    colour, edge = deck.index_colours[card.suit], box(3, 3, 122, 122, 18)
    index = f'<g transform="translate(39 103) scale(.72 1)">{letter(0, 0, card.rank.code, 116, colour)}</g>'
    sign = at(93, 66, deck.sign(card.suit), scale=deck.emoji_scales[card.suit])
    return svg(128, 128, wash(edge, WHITE), line(edge, colour, 6), index, sign)


def miniature(deck: Deck, card: Card) -> str:
    """The rank over the suit, for the last trick."""
    edge = box(1, 1, 74, 110, 10)
    index = letter(38, 54, card.rank.code, 68, deck.index_colours[card.suit])
    return svg(
        76, 112, wash(edge, PAPER), line(edge, "#a8987a", 2), index, at(38, 83, deck.sign(card.suit), scale=0.47)
    )


def suit_sign(deck: Deck, suit: Suit) -> str:
    return svg(120, 120, at(60, 60, deck.sign(suit)))
