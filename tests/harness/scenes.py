"""Tables with no Discord and no database, for looking at screens."""

from dataclasses import replace

from bot.engine import Shuffle
from bot.table import Ending, Scene, Setup
from bot.table.session import Player, Session
from cogs.ui.blocks import Art, Caption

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
    """The text that is read beside the picture."""
    texts = (block.text if isinstance(block, Caption) else block for block in screen.blocks)
    return "\n".join(text for text in texts if isinstance(text, str)).replace("\N{NO-BREAK SPACE}", " ")


def words_in_full(screen):
    """The text that is read when the picture is missing."""
    return words(screen.without(Art))
