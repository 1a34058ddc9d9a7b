"""The four suit signs, each centred on the origin: in full for the pips, and bold for the corners."""

from bot.engine import Suit
from tools.art.inks import BLUE, BROWN, GOLD, GREEN, INK, RED, WHITE, Tone
from tools.art.ornaments import leaf
from tools.art.pen import around, at, bead, box, faint, line, mirrored, oval, shape, wash

BARK = Tone("#a4c15c", "#5c8f35", "#35602a")
WOOD = "#f3d392"
INDEX_COLOURS = {Suit.DENARI: "#b86e00", Suit.COPPE: "#c01a2c", Suit.SPADE: "#1a54ad", Suit.BASTONI: "#1b5e2f"}


def coin() -> str:
    """100 across."""
    return (
        shape(oval(0, 0, 49), GOLD.dark, wash(oval(-2, -2.5, 47), GOLD.base), width=2.8)
        + around(28, wash(oval(0, -44, 1.7), BROWN.base))
        + shape(oval(0, 0, 39.5), "#e2701a", width=1.6)
        + at(0, 0, around(10, wash("M-5,-22 C-6,-29 2,-30 0,-38 C7,-31 3,-28 5,-22Z", GOLD.base)), turn=18)
        + around(10, shape("M-6.5,-21 L0,-39 L6.5,-21Z", GOLD.light, width=1))
        + _sun_face()
    )


def _sun_face() -> str:
    half = (
        faint(0.5, wash(oval(13, 6, 4.6), RED.light))
        + line("M3,-7 Q8,-13 15,-8", INK, 1.5)
        + shape("M4.5,-3 Q9,-8 14,-3 Q9,0 4.5,-3Z", WHITE, wash(oval(9, -3.8, 2.5), INK), width=1.1)
    )
    return (
        shape(oval(0, 0, 23.5), GOLD.base, wash(oval(-2, -2, 22), GOLD.light), width=1.7)
        + mirrored(half)
        + line("M-2,-4 Q-2,2 -4,5 Q0,8 4,5", BROWN.dark, 1.3)
        + shape("M-8,11 Q0,13 8,11 Q0,21 -8,11Z", RED.base, width=1)
    )


def cup() -> str:
    """100 high."""
    handle = "M26,-29 C40,-44 53,-27 43,-13 C38,-6 28,-6 24,0 C22,5 29,8 31,3"
    flutes = "".join(line(f"M{x},-13 Q{x * 0.9},2 {x * 0.25},12", RED.dark, 1.8) for x in (-20, -10, 0, 10, 20))
    return (
        mirrored(line(handle, INK, 7.4), line(handle, GOLD.base, 3.6))
        + shape("M-6,8 H6 C3,24 5,33 20,40 H-20 C-5,33 -3,24 -6,8Z", GOLD.base, wash(box(2, 8, 20, 34), GOLD.dark))
        + shape("M-20,39 H20 Q27,42 27,49 H-27 Q-27,42 -20,39Z", RED.base, wash(box(10, 38, 20, 12), RED.dark))
        + shape(oval(0, 21, 10, 5), RED.base, wash(oval(-3, 19.5, 3, 1.4), RED.light), width=1.8)
        + shape(
            "M-32,-42 C-25,-30 -30,-18 -27,-9 C-23,5 -10,12 0,12 C10,12 23,5 27,-9 C30,-18 25,-30 32,-42Z",
            RED.base,
            wash("M17,-42 C15,-20 22,-4 2,13 H40 V-42Z", RED.dark),
            flutes,
            line("M-20,-34 Q-19,-28 -20,-24 M-17,-8 Q-15,-1 -10,3", RED.light, 3.6),
            shape("M-32,-27 Q0,-19 32,-27 V-17 Q0,-8 -32,-17Z", GOLD.base, width=1.4),
            *(bead(x, -18 - x * x / 230, 2.1, WHITE) for x in (-20, -10, 0, 10, 20)),
        )
        + shape(oval(0, -42, 34, 7.5), GOLD.base)
        + shape(oval(0, -42, 27, 3.8), "#5d0f24", width=1.2)
    )


def sword(length: float) -> str:
    """Point up, with its grip 19 above its lower end."""
    tip, guard = -length / 2, length / 2 - 35
    blade = f"M0,{tip} Q9,{tip + 12} 9.5,{tip + 26} L8,{guard} H-8 L-9.5,{tip + 26} Q-9,{tip + 12} 0,{tip}Z"
    quillons = "M0,-5 C8,-2 15,-2 21,-8 L25,-3 C18,6 8,5 0,6 C-8,5 -18,6 -25,-3 L-21,-8 C-15,-2 -8,-2 0,-5Z"
    hilt = (
        shape(box(-4.6, 2, 9.2, 24, 3), BLUE.dark, line("M-5,12 l10,-3 M-5,17 l10,-3 M-5,22 l10,-3", GOLD.base, 1.6))
        + shape(oval(0, 29, 6.5), GOLD.base, wash(oval(-2, 27, 2), GOLD.light), width=2)
        + shape(quillons, GOLD.base, line("M-22,2 Q0,10 22,2", GOLD.dark, 4), width=2)
        + mirrored(bead(23, -6, 3.8, GOLD.base))
        + bead(0, 0.5, 3.6, RED.base)
    )
    faces = wash(box(0, tip, 12, length), BLUE.base) + line(f"M-4,{tip + 22} V{guard - 10}", "#d9eefc", 1.6)
    return shape(blade, "#6fb1ea", faces, line(f"M0,{tip} V{guard}", BLUE.dark, 1.2)) + at(0, guard, hilt)


def club(length: float, girth: float = 1) -> str:
    """A lopped branch, thick end up."""
    half = length / 2

    def run(*points: tuple[float, float]) -> str:
        return " ".join(f"{x * girth},{y * half}" for x, y in points)

    top = 5 / half - 1
    left = run((-5.5, 0.97), (-5, 0.6), (-9, 0.42), (-7.5, 0.26), (-7, 0.02), (-13, -0.16), (-12, -0.36), (-11, -0.56))
    right = run(
        (14, -0.8), (17, -0.64), (13, -0.46), (9, -0.28), (12, -0.04), (8, 0.16), (8, 0.4), (5, 0.66), (7, 0.97)
    )
    body = f"M{left} {run((-17, -0.76), (-16, top), (16, top))} {right} Q0,{half + 3} {run((-5.5, 0.97))}Z"
    stub = shape("M-8,8 Q-4,0 -4.4,-10 H4.4 Q4,0 8,8Z", BARK.base, width=1.9) + shape(
        oval(0, -10, 4.8, 2.8), WOOD, width=1.5
    )
    knot = line("M0,-12 Q-9,0 0,12 Q9,0 0,-12", BARK.dark, 1.2) + shape(oval(0, 0, 2.8, 4.2), WOOD, width=1.3)
    bark = (
        wash(f"M{run((8, -1), (10, -0.64), (4, -0.3), (5, 0), (1.5, 0.6), (3, 1), (30, 1), (30, -1))}Z", BARK.dark),
        line(
            f"M{run((-11, -0.82), (-11, -0.72), (-7, -0.56))} M{run((-8, -0.18), (-3, 0.04), (-3, 0.3))}",
            BARK.light,
            2.4,
        ),
        line(f"M{run((-3, -0.84), (-4, -0.72))} M{run((-5, -0.44), (-5, -0.3), (-2, -0.2))}", INK, 1),
        line(f"M{run((-1, 0.42), (-1.5, 0.66))} M{run((10, -0.8), (11, -0.66))}", INK, 1),
        at(girth, -half * 0.58, knot, scale=girth),
        at(girth, -half * 0.04, knot, scale=0.7 * girth),
        shape(box(-20, half - 13, 40, 5), RED.base, width=1.2),
    )
    cut = shape(oval(0, 0, 16, 6), WOOD, line(oval(0, 0, 9.5, 3) + oval(0, 0, 3, 0.6), BROWN.base, 1), width=2)
    return (
        at(7 * girth, half * 0.2, leaf(), turn=42, scale=0.9 * girth)
        + at(-11 * girth, -half * 0.34, stub, turn=-52, scale=girth)
        + at(13 * girth, -half * 0.54, stub, turn=54, scale=girth)
        + at(-6 * girth, half * 0.3, stub, turn=-50, scale=0.75 * girth)
        + shape(body, BARK.base, *bark)
        + at(0, 5 - half, cut, scale=girth)
    )


def sign(suit: Suit) -> str:
    """100 across, and plain enough to know at ten pixels: a disc, a goblet, a cross and a slanting wedge."""
    if suit is Suit.DENARI:
        rays = around(8, wash("M-10,-16 L0,-36 L10,-16Z", "#c96a0a"))
        return shape(oval(0, 0, 44), GOLD.base, rays, wash(oval(0, 0, 15), GOLD.light), width=6)
    if suit is Suit.COPPE:
        goblet = "M-36,-44 H36 C37,-12 26,4 7,11 V26 L27,37 V46 H-27 V37 L-7,26 V11 C-26,4 -37,-12 -36,-44Z"
        return shape(goblet, RED.base, wash(box(-40, -32, 80, 10), GOLD.base), width=6)
    if suit is Suit.SPADE:
        cross = "M0,-62 L14,-42 V16 H32 V29 H7 V42 A10,10 0 1 1 -7,42 V29 H-32 V16 H-14 V-42Z"
        return at(0, 0, shape(cross, BLUE.base, wash(box(-14, -62, 14, 77), BLUE.light), width=6), scale=0.9)
    wedge = "M-9,54 L-12,16 L-31,0 L-23,-11 L-16,-6 L-22,-54 Q0,-62 22,-54 L19,-28 L29,-34 L35,-22 L16,-6 L9,54Z"
    return at(0, 0, shape(wedge, GREEN.base, wash(oval(0, -52, 20, 9), WOOD), width=6), turn=24, scale=0.9)
