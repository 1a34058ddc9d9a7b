"""The games of the family, by name."""

from bot.engine.cards import quoted
from bot.engine.errors import InvalidRules
from bot.engine.games.calabresella import Calabresella
from bot.engine.games.due import Due
from bot.engine.games.marafone import Marafone
from bot.engine.games.perdere import Perdere
from bot.engine.games.tressette import Tressette
from bot.engine.variant import Variant

VARIANTS: dict[str, Variant] = {game.name: game for game in (Tressette(), Due(), Perdere(), Calabresella(), Marafone())}


def variant_named(name: str) -> Variant:
    if name not in VARIANTS:
        raise InvalidRules(f"game: {quoted(name)} is not one of {', '.join(VARIANTS)}")
    return VARIANTS[name]
