"""A server's settings in words, for their own screen and for the log."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from bot.servers.service import Organisers
from bot.servers.zones import zone_name
from bot.text.decks import DECKS, deck_name
from bot.text.translations import LANGUAGES, N_, Language

AUTOMATIC = N_("Automatic")
ORGANISERS = {Organisers.EVERYONE: N_("Everyone"), Organisers.MANAGERS: N_("Managers only")}
NO_DECK = "auto"
DECK_CHOICES = {NO_DECK: AUTOMATIC, **{deck: deck_name(deck) for deck in DECKS}}
SETTINGS = {
    "language": N_("Language of public messages"),
    "deck": N_("Deck of public messages"),
    "time_zone": N_("Time zone"),
    "home_channel": N_("Home channel"),
    "tournaments": N_("Who may open a tournament"),
    "champion_role": N_("Champions' role"),
    "daily_post": N_("Daily post"),
    "reports": N_("Games with real cards"),
    "defaults": N_("Default rules"),
}


def setting_line(t: Language, key: str, value: Any) -> str:
    return f"{t(SETTINGS[key])}: {_value(t, key, value)}"


def spelled_options(options: Mapping[str, Any]) -> str:
    return " ".join(f"`{key}: {str(value).lower()}`" for key, value in options.items())


def _value(t: Language, key: str, value: Any) -> str:
    match key:
        case "language":
            return f"**{t(LANGUAGES.get(value, AUTOMATIC))}**"
        case "deck":
            return f"**{t(DECK_CHOICES.get(value, AUTOMATIC))}**"
        case "tournaments":
            return f"**{t(ORGANISERS[value])}**"
        case "reports":
            return f"**{t('Yes') if value else t('No')}**"
        case "time_zone":
            return f"`{zone_name(value)}`"
        case "home_channel" if value:
            return f"<#{value}>"
        case "champion_role" if value:
            return f"<@&{value}>"
        case "daily_post" if value is not None:
            return f"**{int(value):02}:00**"
        case "defaults" if value:
            return spelled_options(value)
    return "–"
