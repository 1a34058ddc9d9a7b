"""A time as people say it, in any of the bot's languages: `giovedì 21:00`, `sutra u 20`, `7 Jan 9pm`, `1.5h`.

Words are first replaced by marks, such as `W3` for Thursday, and the marks are then read by a few patterns. The names
of weekdays, months and units are Babel's. dateparser would not do: it drops the hour of `domani alle 21` without a
word, takes `alle 21` for a date, and gives one reading where there are two.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import product

from babel.dates import get_day_names, get_month_names
from babel.units import format_unit

from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, N_
from bot.tournament.terms import DAY, HOUR, MAX_NOTICE_DAYS, MINUTE

MAX_LENGTH, MAX_WORDS = 100, 14
SMALL_HOURS = 4  # `tonight at 1` is after midnight
USUAL_HOURS = (time(20), time(21))  # suggested for a day that is given without one

_UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_WORDS = {
    "": "on the of this every st nd rd th and o clock from now il l di del e ogni tutti questo questa"
    " i ovaj ovu svaki svaku vremena",
    "IN": "in tra fra za",
    "AT": "at a around alle all dalle verso le ore u oko od t",
    "NEXT": "next prossimo prossima iduci iducu sljedeci sljedecu",
    "AM": "am morning mattina mattino ujutro",
    "PM": "pm afternoon pomeriggio popodne poslijepodne",
    "EVE": "evening night sera navecer uvecer",
    "D0": "today oggi danas",
    "D0 EVE": "tonight stasera veceras",
    "D1": "tomorrow tmrw domani sutra",
    "D2": "dopodomani prekosutra",
    "12:00": "noon midday mezzogiorno podne",
    "24:00": "midnight mezzanotte ponoc",
    "1": "a an one un una jedan",
    "0.5": "half mezz mezza mezzo pol pola",
    f"0.5 U{HOUR}": "mezzora",
    f"U{MINUTE}": "mins",
    f"U{HOUR}": "hrs",
    "M9": "sept",
    "W0": "mondays ponedjeljkom",
    "W1": "tues tuesdays utorkom",
    "W2": "weds wednesdays srijedu srijedom",
    "W3": "thur thurs thursdays cetvrtkom",
    "W4": "fridays petkom",
    "W5": "saturdays subotu subotom",
    "W6": "sundays nedjelju nedjeljom",
}
_NUMBERS = (  # from two; Croatian's five is left out, being short for Friday too
    "two three four five six seven eight nine ten eleven twelve",
    "due tre quattro cinque sei sette otto nove dieci undici dodici",
    "dva tri cetiri - sest sedam osam devet deset jedanaest dvanaest",
)
# Turns of phrase, in marks, and the plainer marks that say the same.
_IDIOMS = (
    (r"^(IN )?0\.5 1 ", r"\g<1>0.5 "),  # half an hour
    (rf"^IN U{HOUR} |^U{HOUR} (?=0\.5)", f"IN 1 U{HOUR} "),  # za sat, sat i pol
    (rf"^(IN )?(\d+) U{HOUR} (1 )?0\.5 $", rf"\2.5 U{HOUR} "),  # un'ora e mezza
    (r"(AT \d\d?) 0\.5 ", r"\1:30 "),  # alle 9 e mezza
    (r"(AT \d\d?) ([0-5]\d) $", r"\1:\2 "),  # alle 21 e 30
    (rf"^IN (\d\d?) U{DAY} (?=AT )", r"D\1 "),  # in 3 days at 21
    (r"IN (?=AM|PM|EVE)", ""),  # in the evening
)
_TOKEN = re.compile(r"\d+(?:[-/:.,]\d+)*\.?|[^\W\d]+|-(?! )|[^-\s,.'’@!+\"“”]")
_SPAN = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?) U(\d+) ")
_CLOCK = rf"(?:AT )*(?P<hour>\d\d?)(?:(?:[:.,]| U{HOUR} )(?P<minute>\d\d)(?::00)?)?\.? (?:U{HOUR} )?"
_YEAR = r"(?:(?P<year>20\d\d)\.? )?"
_DATES = (
    "",
    r"(?P<year>20\d\d)[-/](?P<month>\d\d?)[-/](?P<day>\d\d?) ",
    rf"(?P<day>\d\d?)\.? M(?P<month>\d+) {_YEAR}",
    rf"M(?P<month>\d+) (?P<day>\d\d?) {_YEAR}",
    rf"(?P<day>\d\d?)\. (?P<month>\d\d?)\. {_YEAR}",
    r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?:(?P=mark)(?P<year>20\d\d|\d\d))?\.? ",
    r"(?P<day>\d\d?) (?=AT )",
)
_QUALIFIER = re.compile(r"\b(W\d|D\d+|AM|PM|EVE|NEXT) ")


class Unclear(Refusal):
    """It could mean any of `moments`, which are Unix times."""

    def __init__(self, message: str, moments: list[float]) -> None:
        first, second = (f"<t:{int(each)}:F>" for each in (moments[0], moments[-1]))
        super().__init__(message, first=first, second=second)
        self.moments = moments


def start_time(text: str, now: datetime, usual_day: date | None = None) -> float:
    """The Unix time that a text means. `now` is in the server's zone. A bare hour is on `usual_day`, if given."""
    found, has_hour = _readings(text, now, usual_day)
    if not found:
        raise Refusal(N_("Write the start like `21:00`, `Thursday 21:00`, `7 January 9pm` or `2 hours`."))
    if not any(_is_in_reach(each, now) for each in found):
        raise Refusal(N_("The start must be in the future, and within {limit} days."), limit=MAX_NOTICE_DAYS)
    if not has_hour:
        raise Unclear(N_("Add the hour to that day, such as `21:00`."), found)
    if len(found) > 1:
        raise Unclear(N_("That could mean {first} or {second}, so write it more fully."), found)
    return found[0]


def suggestions(text: str, now: datetime) -> list[float]:
    """Every start that a text could mean."""
    return [each for each in _readings(text, now, None)[0] if _is_in_reach(each, now)]


def _is_in_reach(moment: float, now: datetime) -> bool:
    return 0 < moment - now.timestamp() <= MAX_NOTICE_DAYS * DAY


def _readings(text: str, now: datetime, usual_day: date | None) -> tuple[list[float], bool]:
    """The Unix times that a text could mean, in order, and whether it gave the hour."""
    # A suggestion's label ends with the zone, and some clients send the label in place of the value.
    text = _plain(text[: MAX_LENGTH + 1].strip().removesuffix(f"({now.tzinfo})"))
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::[a-z])?>", text):
        return [float(stamp[1])], True
    text = re.sub(r"\b([ap])\.m\b", r"\1m", text)
    tokens = _TOKEN.findall(re.sub(r"(?<!\d)(?<!\d )\bh(?= ?\d)", "at ", text))  # `h 21`
    if len(text) > MAX_LENGTH or len(tokens) > MAX_WORDS:
        return [], True
    marks = ([each] if each[0].isdigit() else _vocabulary().get(each, ()) for each in tokens)
    phrases = {_phrase(choice) for choice in product(*marks)}
    found = {now.timestamp() + each for each in map(_wait, phrases) if each}
    if not found or re.fullmatch(r"(1[7-9]|2[0-3]) ?(h|sat[ai]?)", text):  # `2h` is a wait, but `21h` may be an hour
        found |= {each for phrase in phrases for each in _moments(phrase, now, usual_day)}
    if found:
        return sorted(found), True
    guesses = (f"{phrase}AT {hour:%H:%M} " for phrase in phrases for hour in USUAL_HOURS)
    return sorted({each for phrase in guesses for each in _on_the_calendar(phrase, now, usual_day)}), False


def _phrase(marks: Iterable[str]) -> str:
    phrase = "".join(f"{mark} " for mark in marks if mark)
    for idiom, plainer in _IDIOMS:
        phrase = re.sub(idiom, plainer, phrase)
    return phrase


def _wait(phrase: str) -> float | None:
    """In seconds."""
    if not re.fullmatch(f"(?:IN )?(?:{_SPAN.pattern})+", phrase):
        return None
    return sum(float(count.replace(",", ".")) * int(unit) for count, unit in _SPAN.findall(phrase))


def _moments(phrase: str, now: datetime, usual_day: date | None) -> Iterator[float]:
    if short := re.fullmatch(rf"(?:IN )?(\d\d?) U{HOUR} ([0-5]\d) ", phrase):  # `1h30`, but `21h30` may be an hour
        yield now.timestamp() + int(short[1]) * HOUR + int(short[2]) * MINUTE
        if int(short[1]) <= 12:
            return
    if re.fullmatch(r"(1[3-9]|2[0-4]) ", phrase):  # minutes, or the hour?
        yield now.timestamp() + int(phrase) * MINUTE
    yield from _on_the_calendar(phrase, now, usual_day)


def _on_the_calendar(phrase: str, now: datetime, usual_day: date | None) -> Iterator[float]:
    said, rest = set(_QUALIFIER.findall(phrase)), _QUALIFIER.sub("", phrase)
    patterns = [each + _CLOCK for each in _DATES] + [_CLOCK + each for each in _DATES]
    parts = next((found.groupdict() for each in patterns if (found := re.fullmatch(each, rest))), None)
    if parts is None:
        return
    for since_midnight in _times_of_day(parts["hour"], parts["minute"], said):
        for day in _days(parts, said, now, since_midnight, usual_day):
            wall = datetime.combine(day, time(), now.tzinfo) + since_midnight
            # The two differ in the hour in which the clocks change.
            yield from (wall.replace(fold=fold).timestamp() for fold in (0, 1))


def _times_of_day(written: str, minutes: str | None, said: set[str]) -> list[timedelta]:
    """`09:00` and `10:00` are on the 24-hour clock. `9:00` and `at 10` need `am` or `pm`."""
    hour, minute, is_late = int(written), int(minutes or 0), bool(said & {"PM", "EVE"})
    if minute > 59 or hour > 24 or ("AM" in said and (hour > 12 or is_late)):
        return []
    if "EVE" in said and hour <= 12 and hour % 12 < SMALL_HOURS:
        hours = [24 + hour % 12]
    elif (is_late or "AM" in said) and hour <= 12:
        hours = [hour % 12 + 12 * is_late]
    else:
        is_unclear = 0 < hour < 12 and (len(written) == 1 or minutes is None)
        hours = [hour, hour + 12] if is_unclear else [hour]
    return [timedelta(hours=each, minutes=minute) for each in hours]


def _days(
    parts: dict[str, str], said: set[str], now: datetime, since_midnight: timedelta, usual_day: date | None
) -> list[date]:
    today = now.date()
    weekdays, offsets = ([int(each[1:]) for each in said if each[0] == kind] for kind in "WD")
    is_past_today = datetime.combine(today, time(), now.tzinfo) + since_midnight <= now
    ahead = [today + timedelta(count + is_past_today) for count in range(7)]
    if parts.get("day"):
        days = _dates(parts, now)
    elif offsets:
        days = [today + timedelta(offsets[0])]
    elif weekdays:
        days = [next(each for each in ahead if each.weekday() == weekdays[0])]
        if "NEXT" in said and days[0].isocalendar().week == today.isocalendar().week:
            days = [each for each in (days[0], days[0] + timedelta(7)) if each != today]
    else:
        days = [] if "NEXT" in said else [usual_day or ahead[0]]
    return [
        each
        for each in days
        if set(weekdays) <= {each.weekday()} and set(offsets) <= {(each - today).days}  # nothing said is passed over
    ]


def _dates(parts: dict[str, str], now: datetime) -> list[date]:
    """The day comes before the month. With a slash the other order counts too, if it would be in reach."""
    today, day = now.date(), int(parts["day"])
    month = int(parts.get("month") or (today.month if day >= today.day else today.month % 12 + 1))
    year = parts.get("year")
    years = [int(year) + 2000 * (len(year) == 2)] if year else [today.year, today.year + 1]

    def coming(day: int, month: int) -> list[date]:
        found = []
        for year in years:
            with suppress(ValueError):
                found.append(date(year, month, day))
        return [each for each in found if each >= today][:1] or found[:1]

    turned = coming(month, day) if parts.get("mark") == "/" else []
    return coming(day, month) + [each for each in turned if 0 <= (each - today).days <= MAX_NOTICE_DAYS]


def _plain(text: str) -> str:
    """In small letters and without accents."""
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


@cache
def _vocabulary() -> dict[str, set[str]]:
    """The marks that each word can stand for. `mar` is both March and martedì."""
    found = defaultdict(set)

    def learn(mark: str, names: str) -> None:
        for word in re.findall(r"[^\W\d]+", _plain(names)):
            found[word].add(mark)

    for mark, words in _WORDS.items():
        learn(mark, words)
    for numbers in _NUMBERS:
        for number, word in enumerate(numbers.split(), 2):
            learn(str(number), word)
    for code in LANGUAGES:
        for width, context in product(("wide", "abbreviated"), ("format", "stand-alone")):
            for kind, names in (("W", get_day_names), ("M", get_month_names)):
                for number, name in names(width, context, code).items():  # type: ignore[arg-type]
                    learn(f"{kind}{number}", name)
        for (unit, seconds), length, count in product(_UNITS.items(), ("long", "short", "narrow"), (1, 2, 5)):
            learn(f"U{seconds}", format_unit(count, f"duration-{unit}", length, locale=code))  # type: ignore[arg-type]
    return dict(found)
