"""Tables with no Discord and no database, for looking at screens."""

from dataclasses import replace

from bot.engine import Shuffle
from bot.table import Ending, Scene, Setup
from bot.table.session import Player, Session

NAMES = ("Anna", "Bruno", "Carla", "Dino", "Elsa")


def session_of(game, names=NAMES, *, purist=False, **fields):
    """A table at this state of a game. The person in seat n has the id n + 1, and a name of None is a computer."""
    players = tuple(
        Player(seat + 1, name, seat, cards_played=game.cards_played(seat))
        for seat, name in enumerate(names[: game.seats])
        if name is not None
    )
    setup = Setup(game.variant.name, game.seats, game.rules, purist=purist)
    ending = Ending.PLAYED if game.result else None
    session = Session("0123456789ab", 1, 1, "en", setup, Shuffle("0" * 64), players, game=game, ending=ending)
    return replace(session, **fields)


def scene_of(session, seat, deadline=None):
    """What a seat sees, or with None the channel."""
    return Scene.of(session, None if seat is None else seat + 1, None, deadline)


def words(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))
