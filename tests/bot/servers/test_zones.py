from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.servers.zones import find_zone, suggest_zones, zone_name
from bot.text.refusal import Refusal

WINTER, SUMMER = (datetime(2027, month, 15, tzinfo=UTC).timestamp() for month in (1, 7))


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("GMT+1", 1), ("utc +1", 1), ("UTC+01:00", 1), ("+2", 2), ("UTC−3", -3), ("GMT+0", 0), ("UTC+5:30", 5.5)],
)
def test_an_offset_is_east_of_greenwich_when_it_has_a_plus(typed, hours):
    for zone in (find_zone(typed, WINTER), suggest_zones(typed, WINTER)[0]):
        assert datetime.fromtimestamp(WINTER, ZoneInfo(zone)).utcoffset().total_seconds() == hours * 3600


@pytest.mark.parametrize(
    ("zone", "names"),
    [
        ("Europe/Rome", ["Roma", "rome", "Rim", "Italia", " napoli ", "Forli", "CEST", "europe/rome"]),
        ("Europe/Zagreb", ["Split", "Zagabria", "Hrvatska", "Sibenik", "Šibenik"]),
        ("America/New_York", ["new york", "america/new york", "EST"]),
    ],
)
def test_a_place_is_known_in_each_language(zone, names):
    assert {find_zone(name, WINTER) for name in names} == {suggest_zones(name, WINTER)[0] for name in names} == {zone}


def test_an_offset_also_suggests_the_cities_that_have_it_now():
    assert "Europe/Rome" in suggest_zones("UTC+1", WINTER)[:3]
    assert "Europe/Rome" not in suggest_zones("UTC+1", SUMMER)
    assert "Europe/Rome" in suggest_zones("UTC+2", SUMMER)[:3]


def test_a_zone_as_it_is_shown_is_read_back_as_itself():
    assert zone_name("Etc/GMT-1") == "UTC+1"
    for zone in suggest_zones("e", WINTER):
        assert find_zone(zone_name(zone), WINTER) == zone


@pytest.mark.parametrize("typed", ["Mars/Olympus", "Europe", "../UTC", "UTC+15", "UTC+1:07", " "])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal):
        find_zone(typed, WINTER)
