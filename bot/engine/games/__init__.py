"""The games of the family, by name."""

from bot.engine.games.calabresella import Calabresella
from bot.engine.games.due import Due
from bot.engine.games.perdere import Perdere
from bot.engine.games.tressette import Tressette
from bot.engine.variant import Variant

VARIANTS: dict[str, Variant] = {game.name: game for game in (Tressette(), Due(), Perdere(), Calabresella())}
