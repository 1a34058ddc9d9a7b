"""Hands for the court figures of any deck."""

from tools.art.inks import BROWN, SKIN, SKIN_SHADE
from tools.art.pen import line, oval, shape, wash


def fist() -> str:
    """Closed round something upright at the origin, with the wrist to the right."""
    fingers = "M14,-5 C9,-10 0,-10 -6,-9 Q-11,-7 -8,-4 Q-12,-1 -8,1 Q-11,4 -7,6 Q-9,10 -3,10 C4,11 10,9 14,6Z"
    return (
        shape(fingers, SKIN, wash(oval(10, 12, 12, 6), SKIN_SHADE), width=1.6)
        + line("M-8,-4 H0 M-8,1 H1 M-7,6 H1", BROWN.dark, 1)
        + shape("M10,-7 C7,-13 0,-14 -3,-12 C-5,-9 0,-7 4,-4", SKIN, width=1.4)
    )


def open_hand() -> str:
    """Palm up, bearing something at the origin, with the wrist to the right."""
    palm = "M15,-4 C11,-6 9,-13 4,-14 C0,-14 3,-8 3,-4 C-4,-2 -12,-4 -18,-8 C-23,-9 -21,-3 -16,1 C-8,9 4,11 15,7Z"
    return shape(palm, SKIN, wash(oval(2, 12, 18, 6), SKIN_SHADE), width=1.6) + line(
        "M-16,-3 Q-10,2 -3,2 M-10,3 Q-6,5.5 -1,5.5", BROWN.dark, 0.9
    )


def resting_hand() -> str:
    """Seen from the back, fingers to the left."""
    back = "M10,-6 C2,-9 -2,-11 -8,-10 Q-10,-8 -4,-5 L-14,-3 Q-17,0 -14,2 Q-16,5 -11,6 Q-11,9 -6,9 C0,9 6,7 10,5Z"
    return shape(back, SKIN, width=1.5) + line("M-14,2 L-5,0.5 M-11,6 L-4,4.5", BROWN.dark, 0.9)
