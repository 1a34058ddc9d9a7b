"""The options that `/tressette new` and a server's defaults share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.engine import VARIANTS
from bot.engine.rules import TARGETS
from bot.translations import N_
from cogs.game.screens.lobby import LEVELS

Callback = TypeVar("Callback")

DESCRIPTIONS = {
    "game": N_("tressette (4 players), due (2), perdere (3 to 5) or calabresella (3)"),
    "players": N_("How many play, in a perdere"),
    "clock": N_("How long each move may take"),
    "level": N_("How well the computers play"),
    "preset": N_("A ready-made set of house rules"),
    "target": N_("The score that ends the game"),
    "declarations": N_("Whether combinations score"),
    "signals": N_("Whether Busso, Volo and Striscio are allowed"),
    "special_wins": N_("Whether cappotto, stramazzo and cappottone end the game"),
    "call_out": N_("Whether the player on lead may claim the game"),
    "partners": N_("How the partnerships are made"),
    "purist": N_("Show only the last trick until the deal is over"),
}
_CHOICES: dict[str, Mapping[Any, str]] = {
    "game": {name: name for name in VARIANTS},
    "players": {count: str(count) for count in sorted({n for game in VARIANTS.values() for n in game.seat_counts})},
    "clock": {"fast": N_("Fast: 20 seconds"), "normal": N_("Normal: 60 seconds"), "none": N_("No clock")},
    "level": {level.value: name for level, name in LEVELS.items()},
    "preset": {"standard": N_("Standard: to 21"), "treseta": N_("Trešeta: to 41, no special wins")},
    "target": {target: str(target) for target in TARGETS},
    "partners": {"draw": N_("By draw"), "choice": N_("By choice, in the lobby")},
}


def table_options(callback: Callback) -> Callback:
    choices = {key: [Choice(name=name, value=value) for value, name in each.items()] for key, each in _CHOICES.items()}
    return app_commands.describe(**DESCRIPTIONS)(app_commands.choices(**choices)(callback))


def given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The table options that the user filled in, out of a command's arguments."""
    return {key: arguments[key] for key in DESCRIPTIONS if arguments[key] is not None}
