"""The courts' heads, seen from the front as a woodcut has them. A face is 56 high, and centred on the origin."""

from tools.art.inks import WHITE, Tone
from tools.art.pen import at, bead, box, faint, line, mirrored, oval, shape, wash
from tools.art.triestine.inks import BLACK, BLUE, FLESH, RED, YELLOW
from tools.art.triestine.suits import petal

FAIR = Tone(YELLOW.light, YELLOW.base, BLACK)
DARK = Tone(BLUE.light, "#2f2c38", BLUE.light)
GREY = Tone(WHITE, WHITE, BLUE.base)
GINGER = Tone(RED.light, "#e2572b", BLACK)


def face(gaze: float = -1) -> str:
    outline = "M-20,-18 C-21,0 -20,11 -14,19 Q-8,28 0,28 Q8,28 14,19 C20,11 21,0 20,-18 C14,-29 -14,-29 -20,-18Z"

    def eye(x: float) -> str:
        lid = f"M{x - 5.6},-3 Q{x},-8.4 {x + 5.6},-3"
        pupil = wash(oval(x + gaze * 1.3, -3.6, 2.6), BLACK) + wash(oval(x + gaze * 1.3 - 0.9, -4.4, 0.7), WHITE)
        return shape(f"{lid} Q{x},1 {x - 5.6},-3Z", WHITE, pupil, width=0.7) + line(lid, BLACK, 1.6)

    cheeks = faint(0.5, mirrored(wash(oval(12.5, 9, 5, 4.2), RED.light)))
    return (
        shape(outline, FLESH, cheeks, width=1.8)
        + eye(-9.5)
        + eye(9.5)
        + line("M-16,-9.5 Q-9,-14.5 -3.4,-9.5 M16,-9.5 Q9,-14.5 3.4,-9.5", BLACK, 1.5)
        + line("M-3.4,-9.5 C-1.6,-3 -3,3 -5,8 Q-3,11.4 0,10.6 Q3,11 4.4,8.6", BLACK, 1.2)
        + wash("M-6.5,16.6 Q-3,14 0,15.4 Q3,14 6.5,16.6 Q0,23.4 -6.5,16.6Z", RED.base)
        + line("M-7,16.4 Q0,19 7,16.4", BLACK, 0.9)
    )


def curls(hair: Tone) -> str:
    """Ringlets down to the shoulders."""
    ringlet = shape(
        oval(0, 0, 8), hair.base, line("M-4,1 A4,4 0 1 1 1,3.6 A2,2 0 0 1 0,-0.4", hair.dark, 1.1), width=1.6
    )
    return mirrored(*(at(x, y, ringlet) for x, y in ((18, 24), (26, 17), (25, 5), (24, -6), (21, -16))))


def bob(hair: Tone) -> str:
    """A page's hair, turned under."""
    strands = mirrored(line("M23,-10 Q25,6 27,16 M27,-6 Q29,6 31,13", hair.dark, 1))
    path = "M0,-30 C-30,-30 -29,-4 -33,12 C-36,26 -20,28 -14,22 H14 C20,28 36,26 33,12 C29,-4 30,-30 0,-30Z"
    return shape(path, hair.base, strands, width=1.8)


def moustache(hair: Tone) -> str:
    return mirrored(shape("M0,11.5 C6,9 10,16 19,9 C19,19 7,19 0,15Z", hair.base, width=1.2))


def beard(hair: Tone, *, forked: bool) -> str:
    end = "C-20,40 -14,48 -9,54 Q-3,49 0,42 Q3,49 9,54 C14,48 20,40" if forked else "C-18,42 -8,48 0,56 C8,48 18,42"
    path = (
        f"M-20,2 C-26,12 -24,24 -20,32 {end} 20,32 C24,24 26,12 20,2 C18,12 13,15 9,16 Q0,31 -9,16 "
        "C-13,15 -18,12 -20,2Z"
    )
    waves = mirrored(line("M5,28 Q8,35 5.5,42 M11,23 Q15,32 11,42 M17,18 Q21,25 17,33", hair.dark, 1.1))
    return shape(path, hair.base, waves, width=1.7) + moustache(hair)


def goatee(hair: Tone) -> str:
    return shape("M-5,23 Q0,21 5,23 Q5,31 0,36 Q-5,31 -5,23Z", hair.base, width=1.2) + moustache(hair)


def crown(cap: str) -> str:
    leaf = shape(petal(15, 7.5), YELLOW.base, width=1.3)
    fleuron = "".join(at(0, 0, leaf, turn=turn) for turn in (-58, 58, 0))
    points = "M-23,-20 L-30,-39 Q-20,-28 -14,-37 Q-7,-28 0,-42 Q7,-28 14,-37 Q20,-28 30,-39 L23,-20Z"
    return (
        shape("M-24,-24 C-27,-52 27,-52 24,-24Z", cap, width=1.6)
        + shape(points, YELLOW.base, width=1.7)
        + at(0, -39, fleuron)
        + mirrored(at(29, -37, fleuron, turn=22, scale=0.75), bead(14, -39, 2.7, WHITE))
        + shape("M-25,-25 Q0,-29 25,-25 L24,-15 Q0,-19 -24,-15Z", YELLOW.base, width=1.8)
        + mirrored(bead(18, -20.8, 2.3, RED.base), bead(9.5, -21.7, 2.3, BLUE.base))
        + bead(0, -22, 3, RED.base)
    )


def feather(colour: str) -> str:
    """Streaming to the right from the origin, 48 long."""
    path = (
        "M0,0 C2,-20 24,-28 40,-20 C50,-14 51,-2 46,6 Q44,-2 40,-4 L38,1 "
        "Q35,-6 30,-7 L28,-2 Q24,-7 19,-6 L17,-1 Q9,-3 0,0Z"
    )
    return shape(path, colour, line("M2,-2 C12,-17 32,-19 43,-7", BLACK, 0.9), width=1.6)


def helmet(plume: str) -> str:
    """With its visor raised."""
    bowl = "M-27,14 C-32,-8 -30,-40 0,-42 C30,-40 32,-8 27,14 L19,20 C22,4 21,-8 18,-15 H-18 C-21,-8 -22,4 -19,20Z"
    slits = "".join(line(f"M{x},{-28 + abs(x) / 4} v6", BLACK, 1.5) for x in (-15, -9, -3, 3, 9, 15))
    return (
        at(-6, -38, feather(plume), turn=-2, scale=0.9)
        + shape(bowl, BLUE.light, wash(box(14, -44, 20, 70), BLUE.base), width=1.9)
        + shape(
            "M-27,-17 L-24,-26 L0,-35 L24,-26 L27,-17 Q12,-14 0,-18 Q-12,-14 -27,-17Z", YELLOW.base, slits, width=1.7
        )
        + mirrored(bead(26, -17, 3.6, RED.base))
    )


def bonnet(colour: str, brim: str, plume: str) -> str:
    """A soft cap, worn aslant."""
    folds = line("M-16,-24 Q-20,-32 -16,-39 M0,-26 Q-1,-35 2,-43 M15,-24 Q19,-31 18,-38", BLACK, 1)
    notches = "".join(line(f"M{x},{-27 + x * x / 130} v12", BLACK, 1.1) for x in (-17, -6, 6, 17))
    cap = (
        shape("M-24,-20 C-46,-28 -30,-46 0,-44 C30,-45 40,-28 24,-20Z", colour, folds, width=1.9)
        + at(8, -27, feather(plume), turn=-34, scale=0.7)
        + shape("M-28,-21 Q0,-32 28,-21 L25,-11 Q0,-22 -25,-11Z", brim, notches, width=1.7)
        + bead(13, -24, 3.8, WHITE)
    )
    return at(0, 0, cap, turn=-6)
