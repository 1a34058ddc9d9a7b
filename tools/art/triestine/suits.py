"""The four suit signs, each centred on the origin: in full for the pips, and bold for the corners."""

from bot.engine import Suit
from tools.art.inks import WHITE
from tools.art.pen import around, at, bead, box, line, mirrored, oval, shape, wash
from tools.art.triestine.inks import BLACK, BLUE, RED, YELLOW

INDEX_COLOURS = {Suit.DENARI: "#b86e00", Suit.COPPE: "#c01a2c", Suit.SPADE: "#1a54ad", Suit.BASTONI: BLACK}


def petal(length: float, width: float) -> str:
    """The outline of one that grows upwards from the origin."""
    return f"M0,0 C{-width},{-length * 0.4} {-width},{-length * 0.75} 0,{-length} " + (
        f"C{width},{-length * 0.75} {width},{-length * 0.4} 0,0Z"
    )


def coin() -> str:
    """A rosette, 100 across."""
    teeth = around(24, wash("M-3,-40 L0,-45.5 L3,-40Z", BLACK))
    outer = around(8, at(0, -8, shape(petal(29, 10), BLUE.base, width=1.3)))
    inner = around(8, at(0, -5, shape(petal(32, 11), RED.base, line("M0,-12 V-24", YELLOW.light, 1.5), width=1.5)))
    return (
        shape(oval(0, 0, 49), YELLOW.base, teeth, width=2.8)
        + shape(oval(0, 0, 40), YELLOW.base, width=1.8)
        + at(0, 0, at(0, 0, outer, turn=22.5), inner, scale=0.86)
        + around(16, wash(oval(0, -35.6, 1.5), BLACK))
        + shape(oval(0, 0, 13), YELLOW.light, around(8, line("M0,-5 V-13", BLACK, 1)), width=1.7)
        + bead(0, 0, 5.2, RED.base)
    )


def _faceted(top: tuple[float, float], foot: tuple[float, float], front: str, sides: str, *on_the_front: str) -> str:
    """The three near faces of something six-sided, between two levels, each a half-width and a height."""
    (wide, high), (narrow, low) = top, foot
    near_high, near_low = high + wide / 8, low + narrow / 8
    side = f"M{wide / 2},{near_high} L{wide},{high} L{narrow},{low} L{narrow / 2},{near_low}Z"
    face = f"M{-wide / 2},{near_high} H{wide / 2} L{narrow / 2},{near_low} H{-narrow / 2}Z"
    return mirrored(shape(side, sides, width=1.7)) + shape(face, front, *on_the_front, width=1.7)


def cup() -> str:
    """Six-sided, and 100 high."""
    mouth = "M-38,-42 L-19,-49 H19 L38,-42 L19,-37.2 H-19Z"
    window = shape("M0,-27 L8,-17 L0,-7 L-8,-17Z", YELLOW.base, width=1.2) + wash(oval(0, -17, 2.4), BLUE.base)
    return (
        _faceted((5, 8), (6, 30), YELLOW.base, YELLOW.dark)
        + _faceted((7, 27), (26, 40), RED.base, RED.dark)
        + _faceted((28, 40), (29, 46), YELLOW.base, YELLOW.dark)
        + _faceted((7, 13), (13, 18), BLUE.light, BLUE.base)
        + _faceted((13, 18), (7, 24), BLUE.base, BLUE.dark)
        + _faceted((28, -3), (8, 11), RED.base, RED.dark)
        + _faceted((35, -35), (29, -8), RED.base, RED.base, window)
        + mirrored(line("M23,-26 L20.5,-10 M29,-28 L25.5,-11.5", BLACK, 1.1))
        + _faceted((31, -8), (30, -2.5), YELLOW.base, YELLOW.dark)
        + _faceted((38, -42), (37, -35), YELLOW.base, YELLOW.dark)
        + shape(mouth, YELLOW.light, wash("M-29,-42.4 L-15,-46.6 H15 L29,-42.4 L15,-39.6 H-15Z", BLUE.dark), width=1.8)
    )


def sword(length: float) -> str:
    """The straight one, point up."""
    tip, guard = -length / 2, length / 2 - 40
    blade = f"M0,{tip} L9,{tip + 26} V{guard} H-9 V{tip + 26}Z"
    quillons = "M0,-4 H15 C21,-4 23,-9 21,-13 C31,-11 29,5 16,5 H-16 C-29,5 -31,-11 -21,-13 C-23,-9 -21,-4 -15,-4Z"
    binding = line("M-6,13 l12,-4 M-6,19 l12,-4 M-6,25 l12,-4", BLACK, 1.2)
    hilt = (
        shape(box(-5, 2, 10, 27, 3), RED.base, binding, width=1.8)
        + shape("M0,26 L8,33 L0,41 L-8,33Z", YELLOW.base, width=1.8)
        + shape(quillons, YELLOW.base, width=1.8)
        + bead(0, 0.5, 5, RED.base)
    )
    faces = wash(box(-10, tip, 10, length), BLUE.light) + line(f"M0,{tip} V{guard}", BLACK, 1)
    return shape(blade, BLUE.base, faces) + at(0, guard, hilt)


def baton(length: float, colour: str = RED.base) -> str:
    """A straight stave, 16 across, with a flared black head at each end."""
    half = length / 2
    head = shape("M-7.5,36 C-7,22 -8,14 -11.5,7 Q0,-5 11.5,7 C8,14 7,22 7.5,36Z", BLACK, width=1.6)
    gleam = line("M-3.4,11 Q-2,20 -2.4,28", WHITE, 1.5)
    rings = "".join(
        shape(box(-9.5, y, 19, 5.5, 2.7), ink, width=1.4) for y, ink in ((33, YELLOW.base), (38.5, BLUE.base))
    )
    shaft = shape(box(-7.5, 30 - half, 15, length - 60), colour, line(f"M3.4,{-half} V{half}", BLACK, 0.9), width=2)
    return shaft + around(2, at(0, -half, head, gleam, rings))


def sign(suit: Suit) -> str:
    """100 across, and plain enough to know at ten pixels: a disc, an angular cup, a curved blade and two staves."""
    if suit is Suit.DENARI:
        petals = around(6, wash(oval(0, -20, 8.5, 12), RED.base))
        return shape(oval(0, 0, 44), YELLOW.base, petals, wash(oval(0, 0, 7), BLUE.base), width=6)
    if suit is Suit.COPPE:
        goblet = "M-38,-38 L-19,-46 H19 L38,-38 L30,-2 L7,13 V26 L28,38 V46 H-28 V38 L-7,26 V13 L-30,-2Z"
        rim = wash("M-40,-50 H40 V-33 L18,-27 H-18 L-40,-33Z", YELLOW.base)
        return shape(goblet, RED.base, rim, line("M-17,-27 L-13,2 M17,-27 L13,2", RED.dark, 4), width=6)
    if suit is Suit.SPADE:
        # The hilt has inks of its own, or beside a blue figure the whole would read as a 4.
        blade = shape("M22,-58 C-18,-44 -26,-8 -16,22 H16 C9,-4 11,-32 22,-58Z", BLUE.base, width=4)
        gleam = line("M4,-38 C-7,-22 -7,-2 -3,14", BLUE.light, 5)
        hilt = shape(box(-8, 28, 16, 26, 6), RED.base, width=4) + shape(box(-27, 17, 54, 15, 7), YELLOW.base, width=4)
        return blade + gleam + hilt
    knobs = around(2, wash(oval(0, -46, 13, 14), BLACK))
    return "".join(
        at(0, 0, shape(box(-8.5, -46, 17, 92), ink, width=4), knobs, turn=turn)
        for ink, turn in ((YELLOW.base, -29), (RED.base, 29))
    )
