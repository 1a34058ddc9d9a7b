"""Double-headed courts. Each half is drawn about its figure's face, and ends at the band that names the card."""

from typing import NamedTuple

from bot.engine import Card, Rank, Suit
from tools.art.cards import HEIGHT, WIDTH
from tools.art.inks import WHITE, Tone
from tools.art.pen import around, at, bead, box, clipped, cord, letter, line, mirrored, oval, shape, wash
from tools.art.triestine import faces
from tools.art.triestine.inks import BLACK, BLUE, FLESH, RED, YELLOW
from tools.art.triestine.suits import baton, coin, cup, petal, sword

_BAND = 15  # half its height
_FOOT = HEIGHT / 2 - _BAND


class _Livery(NamedTuple):
    coat: Tone
    lining: Tone
    trim: Tone
    hair: Tone
    beard: Tone  # the king's
    horse: str


_LIVERIES = {
    Suit.DENARI: _Livery(YELLOW, BLUE, RED, faces.DARK, faces.GINGER, WHITE),
    Suit.COPPE: _Livery(RED, BLUE, YELLOW, faces.FAIR, faces.GREY, WHITE),
    Suit.SPADE: _Livery(BLUE, RED, YELLOW, faces.GINGER, faces.DARK, WHITE),
    Suit.BASTONI: _Livery(Tone("#6a6470", "#35313b", BLACK), RED, YELLOW, faces.FAIR, faces.FAIR, YELLOW.light),
}


def court(card: Card) -> str:
    draw = {Rank.FANTE: _fante, Rank.CAVALLO: _cavallo, Rank.RE: _re}[card.rank]
    name = letter(WIDTH / 2, _FOOT + 12, f"{card.rank.name} DI {card.suit.name}", 13, BLACK)
    figure = clipped(box(0, 0, WIDTH, _FOOT), draw(card.suit, _LIVERIES[card.suit]))
    ends = "".join(at(x, _FOOT + 7.5, wash("M-6,0 L0,-4 L6,0 L0,4Z", RED.base)) for x in (24, WIDTH - 24))
    half = figure + shape(box(10, _FOOT, WIDTH - 20, _BAND), YELLOW.light, width=1.7) + name + ends
    return at(WIDTH / 2, HEIGHT / 2, around(2, at(-WIDTH / 2, -HEIGHT / 2, half)))


def _fist() -> str:
    """Seen from the knuckles, closed round something upright at the origin."""
    fingers = "".join(shape(box(-10, y, 19, 5.6, 2.8), FLESH, width=1.2) for y in (4.6, -0.6, -5.8))
    return shape(oval(3, 1, 10, 11), FLESH, width=1.4) + fingers + shape(box(-6, -12, 17, 6.4, 3.2), FLESH, width=1.2)


def _forearm(path: str, colour: str, cuff: tuple[float, float, float]) -> str:
    x, y, turn = cuff
    return cord(path, colour, 19) + at(x, y, shape(box(-4, -12, 8, 24, 3), WHITE, width=1.5), turn=turn)


def _shown_at_the_left(suit: Suit, livery: _Livery) -> str:
    """The suit, held out below the index. A long one leans away from it."""
    arm = _forearm("M98,166 L62,164", livery.lining.base, (60, 164, 4))
    if suit is Suit.DENARI:
        return arm + at(48, 116, coin(), scale=0.76) + at(46, 161, _fist())
    return arm + at(46, 124, cup(), scale=0.92) + at(46, 150, _fist(), scale=0.85)


def _raised_at_the_right(suit: Suit, livery: _Livery) -> str:
    long = at(0, -42, sword(146) if suit is Suit.SPADE else baton(146), scale=0.9)
    return _forearm("M160,172 L190,160", livery.lining.base, (190, 160, -20)) + at(205, 154, long, _fist())


def _shield(suit: Suit, livery: _Livery) -> str:
    outline = "M-31,-36 Q-14,-33 0,-42 Q14,-33 31,-36 C34,4 24,30 0,44 C-24,30 -34,4 -31,-36Z"
    lily = "".join(
        at(0, 8, shape(petal(size, size / 3), WHITE, width=1.3), turn=turn)
        for turn, size in ((-48, 24), (48, 24), (180, 20), (0, 34))
    )
    field = RED.base if suit is Suit.SPADE else BLUE.base
    border = line(outline, BLACK, 13) + line(outline, livery.trim.base, 10.5)
    return at(
        52, 130, shape(outline, field, border, lily, shape(box(-8, 4, 16, 6, 2), YELLOW.base, width=1.2)), turn=-6
    )


def _bearing(suit: Suit, livery: _Livery) -> str:
    if suit in (Suit.DENARI, Suit.COPPE):
        return _shown_at_the_left(suit, livery)
    return _shield(suit, livery) + _raised_at_the_right(suit, livery)


def _lattice(colour: str) -> str:
    return "".join(line(f"M{x - 45},20 l90,90 M{x + 45},20 l-90,90", colour, 1.3) for x in range(-72, 73, 12))


def _re(suit: Suit, livery: _Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    spot = around(4, wash(petal(5.5, 3), trim.base))
    damask = (at(x + y % 32 / 2, y, spot) for x in range(34, 90, 16) for y in range(64, 112, 16))
    mantle = shape("M18,24 C44,28 62,40 67,60 L78,106 H26Z", coat.base, *damask)
    facing = shape(
        "M16,40 H30 L35,106 H21Z",
        trim.base,
        *(wash(oval(23 + n, 58 + 11 * n, 2.2), BLACK) for n in range(1, 5)),
        width=1.6,
    )
    tail = wash("M0,-4.5 Q3.4,2 0,5.5 Q-3.4,2 0,-4.5Z", BLACK)
    cape = (
        "M-18,20 C-42,24 -60,36 -64,54 Q-52,66 -40,60 Q-28,72 -16,63 Q0,72 16,63 Q28,72 40,60 Q52,66 64,54 "
        "C60,36 42,24 18,20Z"
    )
    ermine = shape(cape, WHITE, mirrored(*(at(x, y, tail) for x, y in ((52, 51), (40, 39), (29, 55)))), width=1.9)
    figure = (
        shape(box(-30, 30, 60, 80), lining.base, _lattice(lining.light))
        + mirrored(mantle, facing)
        + ermine
        + "".join(bead(x, 80 - x * x / 26, 3, YELLOW.base) for x in (-21, 21, -17, 17, -12.5, 12.5, -7, 7))
        + at(0, 85, shape(oval(0, 0, 10), YELLOW.base, width=1.6), around(6, bead(0, -5, 2.2, RED.base)))
        + at(
            0,
            0,
            faces.curls(livery.beard),
            faces.face(),
            faces.beard(livery.beard, forked=suit in (Suit.COPPE, Suit.BASTONI)),
            faces.crown(RED.base),
            scale=1.1,
        )
    )
    return at(150, 72, figure) + _bearing(suit, livery)


def _fante(suit: Suit, livery: _Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    slashes = (at(x, 22, wash(petal(40, 5.5), trim.base), turn=x / 2) for x in (-9, 0, 9))
    sleeve = cord("M52,66 L58,108", lining.base, 22) + at(
        48, 58, shape(oval(0, 0, 19, 24), coat.base, *slashes), turn=-18
    )
    doublet = "M-16,28 L-38,38 C-40,62 -34,84 -29,108 H29 C34,84 40,62 38,38 L16,28Z"
    stripes = "".join(line(f"M{x},30 L{x * 0.7},108", lining.base, 4.5) for x in (12, 22, 32))
    collar = mirrored(
        shape("M0,37 L12,24 L25,33 Q20,46 10,50Z", WHITE, line("M20,33 Q17,42 9,45", BLUE.base, 1.2), width=1.5)
    )
    figure = (
        mirrored(sleeve)
        + shape(doublet, coat.base, wash(box(0, 20, 44, 90), WHITE), stripes)
        + cord("M0,38 V108", trim.base, 6)
        + "".join(wash(oval(0, y, 1.9), BLACK) for y in range(52, 92, 9))
        + shape(box(-32, 92, 64, 9, 2), BLACK, width=1.4)
        + shape(box(-7, 89.5, 14, 14, 2), YELLOW.base, wash(box(-2.5, 94, 5, 5), BLACK), width=1.4)
        + at(0, 0, faces.bob(livery.hair), scale=1.1)
        + shape(box(-10, 20, 20, 18), FLESH, width=1.4)
        + collar
        + at(0, 0, faces.face(1), faces.bonnet(lining.base, trim.base, WHITE), scale=1.1)
    )
    return at(153, 70, figure) + _bearing(suit, livery)


def _cavallo(suit: Suit, livery: _Livery) -> str:
    coat, lining, trim = livery.coat, livery.lining, livery.trim
    plates = "".join(
        shape(f"M{30 + n * 3},{y} q20,-9 {32 - n * 2},10 l1,12 q-14,-14 {n * 2 - 31},-9Z", BLUE.light, width=1.5)
        for n, y in ((2, 58), (1, 48), (0, 37))
    )
    rider = (
        mirrored(cord("M50,66 L54,124", lining.base, 22))
        + shape(
            "M-16,26 L-38,36 C-42,62 -36,90 -33,124 H33 C36,90 42,62 38,36 L16,26Z",
            coat.base,
            cord("M36,38 L-34,112", trim.base, 11),
        )
        + mirrored(plates)
        + shape("M-20,22 H20 L25,37 Q0,51 -25,37Z", BLUE.light, cord("M-26,36 Q0,49 26,36", YELLOW.base, 3), width=1.7)
        + at(0, 0, faces.face(), faces.goatee(livery.hair), faces.helmet(RED.base), scale=1.08)
    )
    if suit in (Suit.DENARI, Suit.COPPE):
        pip = at(0, -36, coin(), scale=0.58) if suit is Suit.DENARI else at(0, -20, cup(), scale=0.7)
        held = _forearm("M200,176 L204,130", lining.base, (204, 124, 94)) + at(
            203, 110, pip, at(0, 0, _fist(), scale=0.85)
        )
    else:
        held = _raised_at_the_right(suit, livery)
    return at(144, 68, rider, scale=0.92) + _horse(livery) + held


def _horse(livery: _Livery) -> str:
    """Its head and neck, looking to the left."""
    outline = (
        "M66,88 C54,86 44,93 39,104 C33,118 22,134 14,146 C9,154 12,163 20,165 C27,168 35,165 38,158 "
        "C43,152 51,150 57,147 C63,144 67,139 69,133 C72,148 68,164 60,180 H140 C134,130 108,90 66,88Z"
    )
    shading = "".join(
        line(f"M{x},{y} q6,3 13,1", BLUE.base, 1) for x, y in ((70, 146), (69, 152), (68, 158), (66, 164), (64, 170))
    )
    locks = (
        (133, 162, 168),
        (128, 146, 160),
        (121, 131, 152),
        (112, 117, 146),
        (102, 105, 140),
        (90, 95, 132),
        (77, 88, 122),
    )
    mane = "".join(
        at(
            x - 6,
            y - 9,
            shape(petal(34, 12), livery.hair.base, line("M0,-6 V-26", livery.hair.dark, 1), width=1.5),
            turn=turn + 18,
        )
        for x, y, turn in locks
    )
    strap = RED.base
    return (
        at(52, 96, shape(petal(24, 9), livery.horse, width=1.7), turn=-16)
        + shape(outline, livery.horse, shading, line("M69,133 Q68,123 61,119", BLACK, 1.3))
        + mane
        + at(64, 100, shape(petal(27, 10), livery.horse, line("M0,-6 V-18", RED.base, 2), width=1.7), turn=10)
        + at(56, 89, shape(petal(24, 9), livery.hair.base, width=1.4), turn=-132)
        + shape("M39,119 Q44,110 53,114 Q49,123 39,119Z", WHITE, wash(oval(45.5, 116, 3.4), BLACK), width=1.3)
        + at(19, 152, wash(oval(0, 0, 2, 3.8), BLACK), turn=30)
        + line("M18,163 Q26,161 30,155", BLACK, 1.3)
        + cord("M69,103 C63,122 49,140 34,153 M23,134 Q34,138 42,152", strap, 3)
        + cord("M34,154 C52,176 90,172 128,166", strap, 2.6)
        + bead(34, 153, 4.2, YELLOW.base)
        + bead(65, 113, 4.2, YELLOW.base)
    )
