"""The kinds of player that may sit in a seat, and how far each can be relied on."""

from __future__ import annotations

from typing import NamedTuple

# These four play by the expert's own policy.
# CLUB is our own style. CHATTY plays alike, but says Volo or Striscio whenever it may, and never feels bound to knock.
# LOOSE signals as CHATTY does, and plays less consistently.
# PLAIN gives and heeds no signals, forgets who played what, and cares too much about the trick in hand.
CLUB, CHATTY, LOOSE, PLAIN = range(4)
# The rest are strangers, who play by rules of thumb. A second network imitates them, with one output for each.
FIRST_STRANGER = 4
STRANGERS = ("easy", "medium", "quiet", "grabber", "thrifty", "builder", "shortener")


class Style(NamedTuple):
    """With whims and slips, nothing that a person does is thought impossible, and no signal is certain."""

    speech: int  # the style whose signals it gives
    share: float  # how common it is
    share_among_strangers: float  # the same, in a game that has a network of strangers
    temperature: float  # how loosely it follows its network, when its moves are explained
    playout_temperature: float  # and when they are foretold
    whims: float  # the share of its moves for which we know no reason
    slips: float  # and of its signals


_SILENT_STRANGER = Style(PLAIN, 0.0, 0.05, 0.8, 0.8, 0.04, 0.06)
_STYLES = (
    Style(CLUB, 0.4, 0.35, 1.2, 0.5, 0.04, 0.02),
    Style(CHATTY, 0.15, 0.1, 1.2, 0.5, 0.04, 0.1),
    Style(CHATTY, 0.2, 0.15, 2.5, 1.5, 0.25, 0.3),
    Style(PLAIN, 0.25, 0.0, 2.5, 1.5, 0.15, 0.02),
    *(
        _SILENT_STRANGER._replace(speech=CLUB, share_among_strangers=0.1, slips=0.2)
        if name == "medium"
        else _SILENT_STRANGER
        for name in STRANGERS
    ),
)
STYLES = len(_STYLES)
# Kernels can index a tuple of numbers, but not one of records.
SPEECH, SHARES, SHARES_AMONG_STRANGERS, TEMPERATURES, PLAYOUT_TEMPERATURES, WHIMS, SLIPS = zip(*_STYLES, strict=True)
