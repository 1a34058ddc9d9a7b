"""Players by rules of thumb, for the expert's network of strangers to imitate.

Apart from easy, each stranger is a crowd: players who weigh medium's considerations roughly alike, but each in their
own way, and overlook some. The benchmarks' baseline has no part in this.
"""

from __future__ import annotations

import random
from collections import Counter

import numpy as np

from bot.computer import rules_of_thumb
from bot.computer.considerations import Considerations, Outlook
from bot.computer.rules_of_thumb import Worths
from bot.computer.states import Array
from bot.engine import Card, Play, View

CROWD = 24  # players asked about each position
BEGINNERS = 6  # times that easy is asked
VARIETY, OVERLOOKED, CARELESSNESS = 0.45, 0.15, 0.25  # in the log of a worth, as a share, and in a move's merit
SURE = 0.9  # a chance of taking the trick that a person treats as certain

_CARE = {"figure": -1.2, "ace": -5.0, "own figure": 1.4, "own ace": 5.0, "safe ace": 3.0, "rank": -1.5}
_SENSE: Worths = {
    "lead": _CARE | {"partner's suit": 0.6, "their suit": -0.3, "guarded ace kept": 0.7, "last winner": -2.0},
    "follow": _CARE | {"over partner": -2.0, "sure figure": 1.0, "winners kept": 0.8},
    "renounce": _CARE | {"winners kept": 2.0, "guarded ace kept": 1.0, "guarded cards kept": 0.5, "sure figure": 1.0},
}
_CASHES: Worths = {"lead": {"winner": 4.0, "dead suit": 1.0}}
_LEADS_LONG: Worths = {"lead": {"length": 3.0, "sets up": 0.8}}
_LEADS_SHORT: Worths = {"lead": {"shortness": 2.5}, "renounce": {"shortness": 1.0}}
_GRABS: Worths = {"follow": {"trick": 3.0, "sure trick": 1.5, "heads the trick": 0.8}}
_SAVES: Worths = {
    "lead": {"ace catcher kept": 3.0},
    "follow": {"trick": 1.2, "sure trick": 1.0, "thirds in it": 1.5, "ace catcher kept": 1.5},
}
HABITS = {
    "grabber": (_SENSE, _CASHES, _LEADS_LONG, _GRABS),
    "thrifty": (_SENSE, _CASHES, _LEADS_LONG, _SAVES),
    "builder": (_SENSE, _LEADS_LONG, _GRABS),
    "shortener": (_SENSE, _CASHES, _LEADS_SHORT, _GRABS),
}


def chances(view: View, cards: list[Card], rng: np.random.Generator) -> dict[str, Array]:
    """For each stranger, the chance of each of the playable `cards`."""
    outlook, luck = Outlook(view), random.Random(int(rng.integers(2**32)))
    considered = [_consider(outlook, card) for card in cards]
    kind, names = considered[0][0], list(considered[0][1])
    amounts = np.array([[each[name] for name in names] for _, each in considered], float)

    def crowd(habits: tuple[Worths, ...], variety: float = 1.0, allowed: Array = True) -> Array:
        worths = np.array([sum(habit.get(kind, {}).get(name, 0.0) for habit in habits) for name in names])
        shape = (CROWD, len(names))
        worths = worths * rng.lognormal(0, variety * VARIETY, shape) * (rng.random(shape) > variety * OVERLOOKED)
        merits = worths @ amounts.T + rng.gumbel(0, variety * CARELESSNESS, (CROWD, len(cards)))
        return np.bincount(np.where(allowed, merits, -np.inf).argmax(axis=1), minlength=len(cards)) / CROWD

    medium, courteous = (rules_of_thumb.worths(view.variant.name, view.seats),), rules_of_thumb.candidates(view)
    easy = Counter(rules_of_thumb.easy(view, luck) for _ in range(BEGINNERS))
    return {
        "easy": np.array([easy[Play(card)] / BEGINNERS for card in cards]),
        "medium": crowd(medium, 0.4, np.array([Play(card) in courteous for card in cards])),
        "quiet": crowd(medium, 0.7),
        **{name: crowd(habits) for name, habits in HABITS.items()},
    }


def _consider(outlook: Outlook, card: Card) -> tuple[str, Considerations]:
    kind, amounts = outlook.consider(Play(card))
    is_sure = amounts["trick"] > SURE
    return kind, amounts | {
        "winner": card in outlook.winners,
        "sure trick": is_sure,
        "sure figure": is_sure and card.thirds == 1,
    }
