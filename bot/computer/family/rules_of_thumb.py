"""The easy and medium players, in plain Python."""

import random

from bot.computer.family import calabresella, due, perdere
from bot.engine import Move, Play, Rank, View

_GAMES = {"due": due.move, "perdere": perdere.move, "calabresella": calabresella.move}
SLIPS = 0.5  # how often easy's attention wanders


def medium(view: View, rng: random.Random) -> Move:
    """Follow the game's rules of thumb, which leave nothing to chance."""
    return _GAMES[view.variant.name](view)


def easy(view: View, rng: random.Random) -> Move:
    """Play as medium does, but often just any card. Even then, an ace is not thrown about."""
    considered = medium(view, rng)
    if not isinstance(considered, Play) or considered.card.rank is Rank.ACE or rng.random() >= SLIPS:
        return considered
    return Play(rng.choice([card for card in view.trick.playable(view.hand) if card.rank is not Rank.ACE]))
