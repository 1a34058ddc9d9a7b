import doctest
import json

import pytest

import bot.engine
from bot.engine import InvalidRecord, Record, summary
from tests.harness.games import RECORDS, example

NAMES = sorted(path.stem for path in RECORDS.glob("*.json"))


@pytest.mark.parametrize("name", [name for name in NAMES if "refuse" not in name])
def test_an_example_gives_its_stated_result(name):
    assert summary(Record.read(example(name)).game) == example(name)["expect"]


@pytest.mark.parametrize("name", [name for name in NAMES if "refuse" in name])
def test_a_bad_example_is_refused_at_its_stated_place(name):
    with pytest.raises(InvalidRecord, match=f"^{example(name)['refuse']}: "):
        Record.read(example(name))


def test_letter_case_spare_spaces_and_unknown_fields_make_no_difference():
    fields = example("classic-ordinary-game") | {"game": " TRESSETTE ", "venue": "a bar", "names": 7}
    for deal in fields["deals"]:
        deal["pack"] = "  " + deal["pack"].swapcase().replace(" ", "   ")
        deal["moves"] = [f" {move.upper().replace(' ', '  ')} " for move in deal["moves"]]
    assert summary(Record.read(fields).game) == fields["expect"]


PACK = example("classic-cappottone")["deals"][0]["pack"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format: "),
        ({"format": True}, "format: must be a whole number"),
        ({"game": "briscola"}, "game: 'briscola' is not one of"),
        ({"seats": 3}, "seats: tressette is for 4"),
        ({"dealer": 4}, "dealer: "),
        ({"dealer": None}, "dealer: missing"),
        ({"rules": {"trumps": True}}, "rules: unknown key 'trumps'"),
        ({"rules": {"target": 22}}, "rules: target must be"),
        ({"rules": {"signals": 1}}, "rules: signals must be true or false"),
        ({"deals": {}}, "deals: must be a list"),
        ({"deals": [[]]}, "deal 1: must be an object"),
        ({"deals": [{"pack": "3d", "moves": []}]}, "deal 1: the pack has 1 cards"),
        ({"deals": [{"pack": "3d " * 40, "moves": []}]}, "deal 1: the pack has 3d twice"),
        ({"deals": [{"pack": PACK, "moves": [], "silent": [4]}]}, "deal 1: silent: "),
        ({"deals": [{"pack": PACK, "moves": [3]}]}, "deal 1, move 1: must be text"),
        ({"deals": [{"pack": PACK, "moves": ["9x"]}]}, "deal 1, move 1: '9x' is not a card"),
        ({"deals": [{"pack": PACK, "moves": ["solo"]}]}, "deal 1, move 1: seat . must play a card"),
        ({"deals": [{"pack": PACK, "moves": []}] * 2}, "deal 2: the deal before it is not finished"),
        ({"deals": example("classic-cappottone")["deals"] * 2}, "deal 2: the game is over"),
    ],
)
def test_a_fault_is_named_with_its_place(change, message):
    with pytest.raises(InvalidRecord, match=f"^{message}"):
        Record.read(example("classic-cappottone") | change)


def test_a_rule_that_the_game_does_not_use_is_ignored():
    fields = example("family-calabresella") | {"rules": {"target": 51, "call_out": True}}
    record = Record.read(fields)
    assert summary(record.game) == fields["expect"]
    assert json.loads(record.dumps())["rules"] == {}


def test_the_example_in_the_package_docstring_runs():
    outcome = doctest.testmod(bot.engine)
    assert outcome.attempted
    assert not outcome.failed
