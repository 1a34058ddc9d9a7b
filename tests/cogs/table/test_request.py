"""The terms that Play again and Open another table carry in their ids."""

from dataclasses import replace
from itertools import product

import pytest

from bot.engine import VARIANTS
from bot.engine.rules import HOUSE_RULES
from bot.table import Setup
from bot.text.refusal import Refusal
from cogs.table.request import TableRequest, read_terms, terms_of

ROOM = 10  # characters, which five more rules would fill only if all were set at one table


def test_each_rule_has_a_letter_of_its_own():
    letters = [rule.letter for rule in HOUSE_RULES.values()]
    assert len(set(letters)) == len(letters)
    assert all(len(letter) == 1 and letter.isalpha() for letter in letters)


@pytest.mark.parametrize("game", VARIANTS)
def test_every_table_fits_on_a_button_with_room_to_spare_and_is_read_back(game):
    seats = max(VARIANTS[game].seat_counts)
    longest = {"game": game, "players": seats, "clock": "three_days", "level": "medium", "partners": "choice"}
    ends = ((None, rule.values[0], rule.values[-1]) for rule in HOUSE_RULES.values())
    for values in product(*ends):
        rules = {key: value for key, value in zip(HOUSE_RULES, values, strict=True) if value is not None}
        setup = Setup.choose({}, longest | rules | {"purist": "deals" in rules})
        request = TableRequest(setup, tuple(2**63 - each for each in range(1, seats)))
        button = request.as_custom_id("another")
        assert len(button) <= 100 - ROOM
        assert TableRequest.read(*button.split(":")[1:]) == request


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({}, ("tressette,expert,4,0,", "tressette,expert,4,0,21,1,1,1,0,0")),
        (
            {"game": "calabresella", "deals": 12, "level": "medium", "purist": True},
            ("calabresella,medium,3,1,n12", "calabresella,medium,3,1,21,0,0,0,0,12"),
        ),
        (
            {"preset": "club", "signals": False, "call_out": True},
            ("tressette,expert,4,0,c1d0s0t31", "tressette,expert,4,0,31,0,0,1,1,0"),
        ),
    ],
)
def test_the_ids_on_old_messages_outlive_a_new_house_rule(options, ids, monkeypatch):
    setup = Setup.choose(options)
    assert terms_of(setup) == ids[0]
    monkeypatch.setitem(HOUSE_RULES, "new", replace(HOUSE_RULES["target"], letter="z"))
    assert [read_terms(each) for each in ids] == [setup, setup]


@pytest.mark.parametrize("rules", ["z1", "t", "t22", "n99", "21", "21,1"])
def test_terms_that_no_button_ever_had_are_refused(rules):
    with pytest.raises(Refusal, match="does not work any more"):
        TableRequest.read(f"tressette,expert,4,0,{rules}")
