"""A table for trying out Discord with."""

from bot.engine import Game, Shuffle
from bot.table import lobby
from bot.table.scene import Scene
from bot.table.session import Person, Session
from bot.table.setup import Setup

CARDS_PLAYED = 6


def sample_scene(secret: str) -> Scene:
    """A game that is stored nowhere, in its second trick."""
    session = Session("sample", 0, 0, "en", Setup(), Shuffle(secret))
    game = Game.new().deal(session.shuffle.deal(1))
    for _ in range(CARDS_PLAYED):
        game = game.apply(game.legal_moves()[0])
    return Scene.of(lobby.seat(session, [Person(1, "Test"), None, None, None], game), None, None, None)
