"""Time zones, by what people call them: a city or a country in any of our languages, or an offset such as `GMT+1`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, N_

# The standard lists have one city for each zone. These are the others where Tressette is played, and the
# abbreviations that people use for a zone with summer time.
_ALSO_CALLED = {
    "Europe/Rome": "Milano, Milan, Napoli, Naples, Torino, Turin, Palermo, Genova, Genoa, Bologna, Firenze, Florence,"
    " Bari, Catania, Venezia, Venice, Verona, Messina, Padova, Trieste, Trst, Brescia, Parma, Modena, Perugia, Ravenna,"
    " Rimini, Forlì, Cesena, Cagliari, Salerno, Pescara, Ancona, Udine, Trento, Reggio Calabria, CET, CEST",
    "Europe/Zagreb": "Split, Spalato, Rijeka, Fiume, Osijek, Zadar, Zara, Pula, Pola, Šibenik, Dubrovnik, Makarska,"
    " Rovinj, Trogir, Korčula, Hvar",
    "Europe/Ljubljana": "Koper, Capodistria, Piran, Maribor",
    "Europe/Podgorica": "Kotor, Budva",
    "Europe/Berlin": "Germany, Germania, Njemačka, Munich, München",
    "Europe/London": "UK, BST",
    "America/New_York": "EST, EDT",
    "America/Chicago": "CST, CDT",
    "America/Los_Angeles": "PST, PDT",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?:[:.,]?(\d\d))?")
_FIXED = "Etc/GMT"  # whose sign is the opposite of everybody else's


def find_zone(typed: str, now: float) -> str:
    """The IANA name of the zone that somebody means."""
    zone = _names().get(_key(typed)) or _at_offset(typed, now)
    if zone is None:
        raise Refusal(N_("I do not know that time zone, so type a large city near you, or an offset such as UTC+1."))
    return zone


def suggest_zones(typed: str, now: float) -> list[str]:
    """The likeliest first. An offset is followed by the cities that have it now, since they know of summer time."""
    wanted, names = _key(typed), _names()
    if offset := _at_offset(typed, now):
        alike = (zone for zone in (*_ALSO_CALLED, *_cities()) if _offset(zone, now) == _offset(offset, now))
        return list(dict.fromkeys((offset, *alike)))
    found = sorted(
        (name for name in names if wanted in name), key=lambda name: (not name.startswith(wanted), len(name))
    )
    return list(dict.fromkeys(map(names.__getitem__, found) if wanted else _ALSO_CALLED))


def zone_name(zone: str) -> str:
    """A zone as it is shown, which `find_zone` reads back."""
    hours = zone.removeprefix(_FIXED)
    return f"UTC{-int(hours):+}" if hours != zone and hours.strip("+-0") else zone


def _at_offset(typed: str, now: float) -> str | None:
    if (found := _OFFSET.fullmatch(_key(typed))) is None:
        return None
    sign, hours, minutes = found.groups("0")
    offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    fixed = _names().get(_key(f"{_FIXED}{-int(sign + hours):+}")) if int(hours) else "UTC"
    return next((zone for zone in filter(None, (fixed, *_cities())) if _offset(zone, now) == offset), None)


def _offset(zone: str, now: float) -> timedelta | None:
    return datetime.fromtimestamp(now, UTC).astimezone(ZoneInfo(zone)).utcoffset()


def _key(name: str) -> str:
    """A name without what people type differently: capitals, accents, underscores and the kind of minus."""
    plain = unicodedata.normalize("NFKD", name.casefold()).translate(str.maketrans("_−–đ", " --d"))
    return " ".join("".join(each for each in plain if not unicodedata.combining(each)).split())


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _cities() -> list[str]:
    """The zones that belong to a country."""
    return [zone for zone in _zones() if zone in get_global("zone_territories") and not zone.startswith("Etc/")]


@cache
def _names() -> dict[str, str]:
    """Every zone by each of its names. Where two share a name, the later wins."""
    return {_key(name): zone for name, zone in _all_names() if not _OFFSET.fullmatch(_key(name))}


def _all_names() -> Iterator[tuple[str, str]]:
    yield from ((zone.rpartition("/")[2], zone) for zone in (*_zones(), *_cities()))
    known = set(_zones())
    for locale in map(Locale, LANGUAGES):
        yield from (
            (each["city"], zone) for zone, each in locale.time_zones.items() if "city" in each and zone in known
        )
        for country, zones in get_global("territory_zones").items():
            if len(zones) == 1 and zones[0] in known and country in locale.territories:
                yield locale.territories[country], zones[0]
    yield from ((zone, zone) for zone in _zones())
    yield from ((name, zone) for zone, names in _ALSO_CALLED.items() for name in names.split(", "))
