"""Heads and sleeves for the court figures, who all look to the left."""

from typing import NamedTuple

from bot.engine import Suit
from tools.art.hands import fist, open_hand
from tools.art.inks import BLUE, BROWN, GOLD, GREEN, INK, RED, SKIN, SKIN_SHADE, WHITE, Tone
from tools.art.napoletane.suits import club, coin, cup, sword
from tools.art.pen import at, bead, faint, line, oval, shape, wash


class Livery(NamedTuple):
    coat: Tone
    lining: Tone
    trim: Tone
    hair: Tone
    beard: Tone  # the king's
    horse: Tone
    mane: str


_FAIR = Tone("#f7d98a", "#dba545", "#a26e22")
_BLACK = Tone("#7a6a66", "#453733", "#241a18")
_AUBURN = Tone("#e08c4c", "#b4552a", "#73301a")
_SILVER = Tone("#ffffff", "#ece8e0", "#b3aca6")
LIVERIES = {
    Suit.DENARI: Livery(GOLD, RED, RED, BROWN, _AUBURN, Tone("#cf8a52", "#ac6230", "#7c4020"), _BLACK.base),
    Suit.COPPE: Livery(RED, GREEN, GOLD, _FAIR, _SILVER, Tone("#ffffff", "#f7f3ec", "#c9c1ba"), _FAIR.base),
    Suit.SPADE: Livery(BLUE, RED, GOLD, _BLACK, _BLACK, Tone("#dfe3e8", "#b4bbc6", "#858d9d"), _BLACK.base),
    Suit.BASTONI: Livery(GREEN, GOLD, GOLD, _AUBURN, BROWN, Tone("#f0cc94", "#dba866", "#ad773c"), BROWN.dark),
}


def head(hair: Tone, whiskers: str = "") -> str:
    """A three-quarter face, 50 high, centred on the origin."""
    locks = "M-17,-16 C-27,-6 -22,6 -25,14 C-27,24 -16,27 -10,22 L12,24 C22,31 33,23 28,12 C25,4 30,-14 14,-23Z"
    face = "M-17,-14 C-19,-4 -19,6 -15,14 C-12,21 -8,25 -3,25 C6,25 16,17 18,4 V-14 C12,-26 -12,-26 -17,-14Z"
    fringe = (
        "M-19,-10 C-22,-30 22,-32 23,-8 C24,2 22,10 17,14 C15,6 15,-4 10,-13 C2,-11 -6,-13 -9,-17 Q-13,-11 -19,-10Z"
    )
    return (
        shape(locks, hair.base, line("M24,2 C22,12 28,18 21,23 M-21,8 Q-23,17 -18,20", hair.dark), width=1.8)
        + shape(
            face,
            SKIN,
            wash("M11,-20 C14,0 12,16 -2,26 H22 V-20Z", SKIN_SHADE),
            faint(0.45, wash(oval(6, 9, 5, 4), RED.light), wash(oval(-15, 9, 3.5, 4), RED.light)),
            width=1.7,
        )
        + _eye(5, 1)
        + at(-11.5, 0, _eye(0, -0.8))
        + line("M-5.5,-3 C-5,2 -9,6 -8.5,8.5 Q-6,11 -2.5,9.5", BROWN.dark, 1.2)
        + wash("M-9.5,14.6 Q-6,13.2 -4.5,14.2 Q-2,13 2.5,14.2 Q-3.5,20.5 -9.5,14.6Z", "#d4604f")
        + line("M-9.5,14.8 Q-4,17 2.8,14", RED.dark, 0.9)
        + whiskers
        + shape(fringe, hair.base, line("M15,-14 Q21,-4 19,6 M-4,-19 Q2,-15 8,-17", hair.light), width=1.5)
    )


def _eye(x: float, across: float) -> str:
    w = 4.8 * abs(across)
    lid = f"M{x - w},-1 Q{x - 0.5},-6 {x + w},-1"
    brow = f"M{x - 4.5 * across},-7 Q{x + across},-10.5 {x + 6 * across},-6.5"
    iris = wash(oval(x - 0.9, -1.5, 2.3), INK) + wash(oval(x - 1.7, -2.2, 0.6), WHITE)
    return shape(f"{lid} Q{x},2.4 {x - w},-1Z", WHITE, iris, width=0.6) + line(lid, INK, 1.4) + line(brow, INK, 1.3)


def moustache(hair: Tone) -> str:
    path = "M-5,11 C0,8 5,14 11,9 C10,18 0,17 -5,13.5 C-9,17 -17,17 -18,10 C-13,13 -9,9 -5,11Z"
    return shape(path, hair.base, width=1.1)


def beard(hair: Tone) -> str:
    path = (
        "M-18,6 C-16,13 -12,14 -10,15 Q-4,24 4,15 C10,14 15,8 17,0 C23,14 19,28 11,35 C8,43 0,44 -5,50 "
        "C-8,43 -15,41 -16,33 C-22,25 -21,14 -18,6Z"
    )
    curls = line("M-12,22 Q-14,30 -9,37 M-4,26 Q-1,34 -4,41 M5,23 Q8,29 3,36 M13,16 Q15,22 11,28", hair.dark, 1.2)
    return shape(path, hair.base, curls, width=1.6) + moustache(hair)


def holding(suit: Suit, length: float) -> str:
    """A hand at the origin that shows the figure's suit."""
    if suit is Suit.DENARI:
        return at(-2, -38, coin(), scale=0.76) + open_hand()
    if suit is Suit.COPPE:
        return at(-2, -40, cup(), scale=0.78) + open_hand()
    return at(0, 20 - length / 2, sword(length) if suit is Suit.SPADE else club(length, 1.05)) + fist()


def puff(livery: Livery) -> str:
    """A slashed shoulder."""
    slashes = "".join(
        wash(f"M{x * 0.6},-13 Q{x * 1.3 - 5},0 {x * 0.6},14 Q{x * 1.3 + 5},0 {x * 0.6},-13Z", livery.trim.base)
        for x in (-8, 0, 8)
    )
    return shape(oval(0, 0, 15, 18), livery.coat.base, wash(oval(6, 14, 16, 8), livery.coat.dark), slashes)


def ruff() -> str:
    pleats = line("M-11,1 L-14,7 M-4,3 L-5,10 M4,3 L5,10 M11,1 L14,7", "#a99f94", 1)
    path = "M-15,-5 Q-24,0 -19,5 Q-18,11 -11,9 Q-7,14 -2,11 Q4,15 8,10 Q15,12 17,6 Q25,2 16,-5Z"
    return shape(path, WHITE, pleats, width=1.5)


def plume(colour: str) -> str:
    """Curling up and to the right from the origin."""
    path = (
        "M0,0 C-4,-22 14,-38 34,-32 C46,-28 50,-16 44,-6 Q42,-13 38,-14 L37,-9 Q33,-16 "
        "28,-16 L27,-11 Q22,-15 18,-12 L17,-7 Q9,-7 0,0Z"
    )
    return shape(path, colour, line("M1,-2 C8,-24 30,-31 42,-16", INK, 0.9), width=1.6)


def buttons(x: float, top: int, bottom: int, colour: str) -> str:
    return "".join(bead(x, y, 2.1, colour) for y in range(top, bottom, 11))
