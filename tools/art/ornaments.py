"""Ribbons, laurel and the like, shared by the cards and the scenery."""

from math import cos, radians, sin

from tools.art.inks import BROWN, GOLD, GREEN, INK, RED, SKIN, WHITE
from tools.art.pen import around, at, bead, cord, faint, line, mirrored, oval, shape, wash


def leaf(colour: str = GREEN.light) -> str:
    """Growing upwards from the origin, 26 long."""
    return shape("M0,0 C-9,-6 -8,-18 0,-26 C8,-18 9,-6 0,0Z", colour, line("M0,0 V-18", INK, 0.9), width=1.5)


def flower() -> str:
    return around(6, shape(oval(0, -7, 4, 5.5), RED.base, width=1.2)) + bead(0, 0, 3.8, GOLD.base)


def sprig() -> str:
    """A flower between leaves, 90 across."""
    side = at(10, 0, leaf(), turn=90, scale=1.3) + "".join(
        at(8, 0, leaf(GREEN.base), turn=turn, scale=0.9) for turn in (55, 125)
    )
    return mirrored(side) + flower()


def bow() -> str:
    tail = shape("M2,2 C14,10 10,26 26,30 L20,34 L24,42 C4,36 8,18 -2,6Z", RED.base, width=1.7)
    loop = shape("M0,0 C10,-18 34,-20 32,-4 C30,8 12,6 0,0Z", RED.base, wash(oval(17, -3, 10, 3), RED.dark), width=1.7)
    return mirrored(tail, loop) + shape(oval(0, 0, 6, 7), RED.light, width=1.7)


def wreath(radius: float, colours: tuple[str, str] = (GREEN.light, GREEN.base), reach: int = 135) -> str:
    """Two boughs of laurel that rise `reach` degrees from the foot of a circle."""
    leaves = ""
    for angle in range(reach, 8, -14):
        x, y = radius * sin(radians(angle)), radius * cos(radians(angle))
        pair = at(0, 0, leaf(colours[0]), turn=28) + at(0, 0, leaf(colours[1]), turn=-38)
        leaves += at(x, y, pair, bead(0, 0, 2.6, RED.base), turn=90 - angle, scale=radius / 88)
    return mirrored(leaves)


def crown() -> str:
    """56 across, standing on the origin."""
    points = "M-21,-4 L-28,-30 L-17,-19 L-13,-34 L-6,-20 L0,-39 L6,-20 L13,-34 L17,-19 L28,-30 L21,-4Z"
    pearls = ((-28, -31), (-13, -35), (0, -40), (13, -35), (28, -31))
    return (
        shape("M-21,-8 C-24,-34 24,-34 21,-8Z", RED.dark, width=1.5)
        + shape(points, GOLD.base, wash("M11,0 L17,-19 L30,-34 V0Z", GOLD.dark), width=1.8)
        + "".join(bead(x, y, 2.9, WHITE) for x, y in pearls)
        + shape("M-23,-9 Q0,-13 23,-9 L22,1 Q0,-3 -22,1Z", GOLD.light, width=1.8)
        + mirrored(bead(13, -5.2, 2.2, GREEN.base))
        + bead(0, -6, 3, RED.base)
    )


def mask() -> str:
    """The moustachioed face that ties the three of batons together in Naples."""
    half = (
        faint(0.55, wash(oval(16, 4, 6), RED.light))
        + shape("M4,-7 Q11,-15 18,-7 Q11,-3 4,-7Z", WHITE, wash(oval(10.5, -8, 3), INK), width=1.3)
        + line("M4,-14 Q13,-23 22,-14", INK, 3)
    )
    moustache = "M0,8 C10,2 20,14 32,8 C38,5 38,-2 34,-5 C48,-2 46,20 26,21 C14,22 6,17 0,13Z"
    return (
        mirrored(*(at(0, -14, leaf(GOLD.base), turn=turn, scale=1.35) for turn in (72, 44, 15)))
        + mirrored(cord("M25,-7 q8,-2 2,9", SKIN, 3))
        + shape("M-25,-12 C-25,-34 25,-34 25,-12 C28,14 16,34 0,35 C-16,34 -28,14 -25,-12Z", SKIN)
        + shape("M-11,16 H11 Q9,29 0,29 Q-9,29 -11,16Z", RED.dark, wash(oval(0, 18, 9, 4), WHITE), width=1.3)
        + mirrored(half, shape(moustache, BROWN.dark, width=1.5))
        + shape("M-3,-9 C-3,0 -9,3 -6,8 Q0,12 6,8 C9,3 3,0 3,-9", SKIN, width=1.4)
    )
