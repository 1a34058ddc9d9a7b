"""The options that every command which sets up a game shares."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.engine import VARIANTS
from bot.engine.rules import HOUSE_RULES
from bot.text.translations import N_
from cogs.ui.terms import LEVELS

Callback = TypeVar("Callback", bound=Callable[..., Any])

DESCRIPTIONS = {
    "game": N_("tressette or marafone (4 players), due (2), perdere (3 to 5) or calabresella (3)"),
    "players": N_("How many play, in a perdere"),
    "clock": N_("How long each move may take"),
    "level": N_("How well the computers play"),
    "preset": N_("A ready-made set of house rules"),
    "target": N_("The score that ends the game"),
    "declarations": N_("Whether combinations score"),
    "signals": N_("Whether Busso, Volo and Striscio are allowed"),
    "special_wins": N_("Whether cappotto, stramazzo and cappottone end the game"),
    "call_out": N_("Whether the player on lead may claim the game"),
    "deals": N_("Play exactly this many deals, for no bottle"),
    "partners": N_("How the partnerships are made"),
    "purist": N_("Show only the last trick until the deal is over"),
}
CHOICES: dict[str, Mapping[Any, str]] = {
    "game": {name: name for name in VARIANTS},
    "players": {count: str(count) for count in sorted({n for game in VARIANTS.values() for n in game.seat_counts})},
    "clock": {
        "fast": N_("Fast: 20 seconds"),
        "normal": N_("Normal: 60 seconds"),
        "none": N_("No clock"),
        "day": N_("Slow: one day"),
        "three_days": N_("Slow: three days"),
    },
    "level": {level.value: name for level, name in LEVELS.items()},
    "preset": {
        "standard": N_("Standard: to 21"),
        "treseta": N_("Trešeta: to 41, no special wins"),
        "club": N_("Club: to 31, no declarations"),
    },
    "partners": {"draw": N_("By draw"), "choice": N_("By choice, in the lobby")},
    **{key: {value: str(value) for value in rule.values} for key, rule in HOUSE_RULES.items() if rule.kind is not bool},
}


def table_options(*, without: tuple[str, ...] = ()) -> Callable[[Callback], Callback]:
    """Give a command these options, in place of its last parameter, `**options`."""
    keys = [key for key in DESCRIPTIONS if key not in without]
    choices = {
        key: [Choice(name=name, value=value) for value, name in CHOICES[key].items()] for key in keys if key in CHOICES
    }

    def parameter(key: str) -> inspect.Parameter:
        kind = type(choices[key][0].value) if key in choices else bool
        return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind | None)

    def decorate(callback: Callback) -> Callback:
        *own, _ = inspect.signature(callback).parameters.values()
        # Discord lists options in this order, so those that a command makes keyword-only come last.
        parameters = sorted([*map(parameter, keys), *own], key=lambda each: each.kind)
        callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        describe = app_commands.describe(**{key: DESCRIPTIONS[key] for key in keys})
        return describe(app_commands.choices(**choices)(callback))

    return decorate


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user filled in."""
    return {key: value for key, value in options.items() if value is not None}
