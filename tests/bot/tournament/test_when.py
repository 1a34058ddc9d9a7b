"""Times as people say them."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, language
from bot.tournament.when import Unclear, start_time, suggestions
from cogs.tournament.screens.parts import moment_label

ROME = ZoneInfo("Europe/Rome")
MONDAY = datetime(2027, 1, 4, 18, 0, tzinfo=ROME)


def on_the_wall(moment):
    return f"{datetime.fromtimestamp(moment, ROME):%d.%m %H:%M}"


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        ("04.01 18:45", "45m | 45 min | 45 minutes | tra 45 minuti | za 45 minuta | 0.75h | <t:1799084700:R>"),
        ("04.01 18:30", "half an hour | mezz'ora | za pola sata"),
        ("04.01 19:00", "in an hour | un’ora | 1 sat"),
        ("04.01 19:30", "1.5h | 1,5 ore | 1h 30m | 1h30m | 1h30 | 1 hour and 30 minutes"),
        ("04.01 20:00", " 2H | 2 hours | 2 ore | fra 2 ore | 2 sata | 2hrs"),
        (
            "04.01 21:00",
            "21:00 | 21.00 | 9pm | 9 P.M. | alle 21 | ore 21 | u 21h | u 21 sati | stasera alle 9 | lunedì 21",
        ),
        ("05.01 00:00", "midnight | a mezzanotte | 00:00"),
        ("05.01 09:00", "09:00 | 9am | domani mattina alle 9 | sutra u 9 ujutro"),
        ("05.01 14:00", "in 20h | 20 hours | tomorrow 2pm"),
        ("05.01 21:30", "mar 21:30 | tomorrow at 9:30 pm | 21.30 domani | sutra 21h30"),
        ("07.01 18:00", "3d | 3g | 3 giorni | 3 dana"),
        (
            "07.01 21:00",
            "giovedì 21:00 | GIOVEDI' alle 21 | Thursday 9pm | thu, 21:00 | u četvrtak u 21 | cetvrtak 21h",
        ),
        (
            "07.01 21:00",
            "7 Jan 9 pm | January 7th at 21:00 | 7 gennaio alle 21 | 7. siječnja 2027. u 21:00 | 21:00 7/1",
        ),
        ("07.01 21:00", "2027-01-07 21:00 | 2027-01-07T21:00 | 7.1. 21:00 | 7. 1. 2027. 21:00 | 07/01/27 21.00"),
        ("07.01 21:00", "giovedì 7 alle 21 | every Thursday at 21:00 | giovedì sera alle 9"),
        ("07.01 21:00", 'giovedì h21 | giovedì alle nove di sera | Thursdays - 9 in the evening | "četvrtkom oko 21!"'),
        ("07.01 21:00", "tra 3 giorni alle 21 | tutti i giovedì dalle 21 | 2027/01/07 21:00"),
        ("04.01 19:30", "un'ora e mezza | an hour and a half | za sat i pol | +90m"),
        ("04.01 20:00", "tra due ore | two hours from now | za dva sata"),
        ("04.01 21:30", "alle 21 e 30 | stasera alle nove e mezza | večeras u 9 i pol"),
        ("08.01 00:00", "Thursday night at 12"),
        ("08.01 21:00", "pet u 21"),
        ("09.01 20:00", "sat 20:00 | u subotu u 20 sati"),
        ("11.01 17:00", "Monday 17:00 | next monday 5pm"),
        ("25.01 21:00", "25/1 21:00 | 1/25 9pm"),
    ],
)
def test_what_is_understood(meant, texts):
    assert {text: on_the_wall(start_time(text, MONDAY)) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), meant
    )


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("Thursday 8:30", ["07.01 08:30", "07.01 20:30"]),
        ("alle 9", ["04.01 21:00", "05.01 09:00"]),
        ("20", ["04.01 18:20", "04.01 20:00"]),
        ("21h", ["04.01 21:00", "05.01 15:00"]),
        ("giovedì alle 10", ["07.01 10:00", "07.01 22:00"]),
        ("21h30", ["04.01 21:30", "05.01 15:30"]),
        ("next Thursday 21:00", ["07.01 21:00", "14.01 21:00"]),
        ("2/1 21:00", ["01.02 21:00", "02.01 21:00"]),
    ],
)
def test_what_could_mean_two_things_is_refused_with_both(text, both):
    with pytest.raises(Unclear) as refusal:
        start_time(text, MONDAY)
    assert list(map(on_the_wall, refusal.value.moments)) == both
    assert all(f"<t:{int(each)}:F>" in refusal.value.sentence(language()) for each in refusal.value.moments)


def test_a_day_needs_its_hour_and_the_usual_ones_are_suggested():
    with pytest.raises(Refusal, match="Add the hour"):
        start_time("giovedì", MONDAY)
    assert list(map(on_the_wall, suggestions("7 jan", MONDAY))) == ["07.01 20:00", "07.01 21:00"]


@pytest.mark.parametrize(
    "text",
    [
        *["", " ", "soon", "45", "-5m", "0m", "31d", "<t:999>", "25:00", "21:75", "31 February 21:00", "21:00 EST"],
        *["today 17:00", "Friday 7 January 21:00", "monday tuesday 21:00", "9" * 50 + "m", "mar " * 25, "0.0h"],
    ],
)
def test_what_is_refused(text):
    with pytest.raises(Refusal):
        start_time(text, MONDAY)


def test_the_hour_is_on_the_wall_when_the_clocks_change_and_a_wait_is_not():
    saturday = datetime(2027, 3, 27, 21, 0, tzinfo=ROME)
    assert [on_the_wall(start_time(text, saturday)) for text in ("sunday 21:00", "1d")] == [
        "28.03 21:00",
        "28.03 22:00",
    ]
    with pytest.raises(Unclear):
        start_time("31 ottobre 02:30", datetime(2027, 10, 20, tzinfo=ROME))


def test_a_bare_hour_can_keep_the_usual_day():
    assert on_the_wall(start_time("21:30", MONDAY, date(2027, 1, 7))) == "07.01 21:30"


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_suggestions_label_means_what_its_value_does(code):
    for month in range(1, 13):
        now, meant = datetime(2027, month, 1, tzinfo=ROME), datetime(2027, month, 9, 8, 5, tzinfo=ROME)
        assert start_time(moment_label(language(code), meant), now) == meant.timestamp()
