"""The form in which a lobby's terms are changed.

Its house rules are departures from the standard game, so that they mean the same whichever game is chosen with them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from bot.computer import Level
from bot.engine import VARIANTS, Rules
from bot.engine.rules import HOUSE_RULES
from bot.table import Clock, Partners, Setup
from bot.table.setup import PRESETS
from bot.text.translations import N_, Language
from bot.text.words import game_name
from cogs.interactions import forms
from cogs.interactions.options import CHOICES
from cogs.interactions.router import unknown_button
from cogs.ui.blocks import Option
from cogs.ui.terms import LEVELS, SWITCHED, switched

Options = dict[str, Any]  # as `/tressette new` has them

# Each answer, with the options that it stands for.
_GAMES: dict[str, Options] = {
    f"{name}-{seats}": {"game": name, "players": seats}
    for name, variant in VARIANTS.items()
    for seats in sorted(variant.seat_counts)
}
_LENGTHS: dict[str, Options] = {
    "usual": {},
    **{name: preset for name, preset in PRESETS.items() if name != "standard"},
    **{f"{key}-{value}": {key: value} for key in ("target", "deals") for value in HOUSE_RULES[key].values},
}
_DEPARTURES: dict[str, Options] = {
    **{key: {key: not getattr(Rules(), key)} for key in SWITCHED},
    "partners": {"partners": Partners.CHOICE},
    "purist": {"purist": True},
}
_DEPARTURE_NAMES = {**SWITCHED, "partners": N_("partners by choice"), "purist": N_("only the last trick is shown")}


def fields(t: Language, setup: Setup, *, has_clock: bool) -> Iterator[forms.Field]:
    """Filled in with the present terms."""
    length = _length_of(setup)
    departures = {*switched(setup)} - _LENGTHS[length].keys()
    departures |= {key for key in ("partners", "purist") if getattr(setup, key) == _DEPARTURES[key][key]}
    games = {answer: _game_label(t, **options) for answer, options in _GAMES.items()}
    boxes = {key: t(name).capitalize() for key, name in _DEPARTURE_NAMES.items()}
    yield forms.one_of("game", t("Game"), _options(games, [f"{setup.game}-{setup.seats}"]))
    yield forms.one_of(
        "length", t("Preset or length"), _options({key: _length_label(t, key) for key in _LENGTHS}, [length])
    )
    yield forms.any_of(
        "departures", t("House rules"), _options(boxes, departures), t("Any that the game has no use for are left out.")
    )
    yield forms.one_of(
        "level", t("Level of the computers"), _options({key: t(name) for key, name in LEVELS.items()}, [setup.level])
    )
    if has_clock:
        clocks = {key: t(name) for key, name in CHOICES["clock"].items()}
        yield forms.one_of("clock", t("How long each move may take"), _options(clocks, [setup.clock]))


def read(game: str, length: str, departures: Iterable[str], level: Level, clock: Clock) -> Setup:
    try:
        parts = [_GAMES[game], _LENGTHS[length], *(_DEPARTURES[key] for key in departures)]
    except KeyError:
        raise unknown_button() from None
    options = {key: value for part in parts for key, value in part.items()}
    return Setup.choose({}, {**options, "level": level, "clock": clock})


def _length_of(setup: Setup) -> str:
    rules, variant = setup.rules, setup.variant
    if rules.deals:
        return f"deals-{rules.deals}"
    stated = rules.stated(variant.rule_keys).items()
    presets = (name for name, preset in _LENGTHS.items() if name in PRESETS and preset.items() <= stated)
    return next(presets, "usual" if rules.target == variant.usual_rules.target else f"target-{rules.target}")


def _game_label(t: Language, game: str, players: int) -> str:
    return f"{game_name(t, game)} · " + t.plural("{count} player", "{count} players", players)


def _length_label(t: Language, answer: str) -> str:
    options = _LENGTHS[answer]
    if answer in PRESETS:
        return t(CHOICES["preset"][answer])
    if "deals" in options:
        return t.plural("{count} deal", "{count} deals", options["deals"])
    return t("Playing to {target}", **options) if options else t("Standard for the game")


def _options(labels: dict[Any, str], chosen: Iterable[str]) -> list[Option]:
    return [Option(label, str(value), chosen=value in chosen) for value, label in labels.items()]
