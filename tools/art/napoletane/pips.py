"""The aces and the numbered cards."""

from bot.engine import Card, Rank, Suit
from tools.art.cards import FIELD
from tools.art.inks import GOLD, GREEN, RED
from tools.art.napoletane.suits import club, coin, cup, sword
from tools.art.ornaments import bow, crown, flower, leaf, mask, sprig, wreath
from tools.art.pen import at, bead, box, line, mirrored, shape, wash

ROUND_PIPS = {
    2: (1.26, [(0, -76), (0, 76)]),
    3: (1.0, [(0, -78), (-53, 62), (53, 62)]),
    4: (0.96, [(x, y) for x in (-52, 52) for y in (-80, 76)]),
    5: (0.88, [(0, -3)] + [(x, y) for x in (-54, 54) for y in (-92, 86)]),
    6: (0.86, [(x, y) for x in (-50, 50) for y in (-98, -3, 92)]),
    7: (0.72, [(0, -50)] + [(x, y) for x in (-62, 62) for y in (-106, 14, 96)]),
}


def pips(card: Card) -> str:
    if card.rank is Rank.ACE:
        return at(*FIELD, _ace(card.suit))
    draw = _round_pips if card.suit in (Suit.DENARI, Suit.COPPE) else _long_pips
    return at(*FIELD, draw(card.suit, int(card.rank.code)))


def _round_pips(suit: Suit, count: int) -> str:
    scale, places = ROUND_PIPS[count]
    pip = coin() if suit is Suit.DENARI else cup()
    trimmings = {2: mirrored(at(62, 0, sprig(), scale=0.75)), 3: at(0, -6, sprig()), 4: at(0, -2, sprig(), scale=1.2)}
    return trimmings.get(count, "") + "".join(at(x, y, pip, scale=scale) for x, y in places)


def _long_pips(suit: Suit, count: int) -> str:
    def pip(x: float, y: float, length: float, scale: float = 1, turn: float = 0) -> str:
        drawn = sword(length / scale) if suit is Suit.SPADE else club(length / scale)
        return at(x, y, drawn, scale=scale, turn=turn)

    if count == 2:
        return mirrored(pip(46, -4, 272, 1.45)) + at(0, -10, sprig(), turn=90, scale=1.1)
    if count == 3:
        knot = at(0, 0, bow(), scale=1.2) if suit is Suit.SPADE else at(0, 2, mask(), scale=1.15)
        return mirrored(pip(0, -6, 284, 1.15, turn=33)) + pip(0, -2, 284, 1.15) + knot
    if count < 6:
        corners = mirrored(pip(60, -75, 134, 1.08), pip(60, 66, 134, 1.08))
        return corners + (pip(0, -4, 150, 1.08) if count == 5 else at(0, -4, flower(), scale=1.5))
    length, y = (134, 71) if count == 6 else (116, 86)
    rows = "".join(pip(x, down - 5, length) for x in (-64, 0, 64) for down in (-y, y))
    return rows + (pip(0, -5, 176, turn=90) if count == 7 else "")


def _ace(suit: Suit) -> str:
    if suit is Suit.DENARI:
        return at(0, 8, wreath(88), at(0, 0, coin(), scale=1.5), at(0, 92, bow()), at(0, -82, crown(), scale=1.45))
    if suit is Suit.COPPE:
        return at(0, 28, cup(), _lid(), scale=2.05)
    if suit is Suit.SPADE:
        return at(0, -22, wreath(76, reach=149)) + at(0, -6, sword(146), scale=2) + at(0, -36, crown(), scale=1.2)
    shoots = at(0, 0, leaf(), turn=-35) + at(0, 0, leaf(), turn=35) + at(0, 0, leaf(GREEN.base), scale=1.25)
    branch = (
        at(-30, -56, shoots, turn=-62, scale=1.7)
        + at(24, -18, shoots, turn=66, scale=1.7)
        + at(0, 0, club(140), scale=2.05)
        + at(0, 72, bow(), scale=1.35)
    )
    return at(0, -2, branch, turn=9)


def _lid() -> str:
    ribs = "".join(line(f"M0,-68 Q{x},-62 {x * 1.2},-42", GOLD.base, 2) for x in (-18, -7, 7, 18))
    dome = "M-29,-44 C-28,-60 -10,-59 -4,-68 H4 C10,-59 28,-60 29,-44 Q0,-37 -29,-44Z"
    return shape(dome, RED.base, wash(box(12, -70, 20, 40), RED.dark), ribs, width=1.8) + bead(0, -72, 5, GOLD.base)
