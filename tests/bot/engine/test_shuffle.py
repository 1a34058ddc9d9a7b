from collections import Counter

import pytest

from bot.engine import PACK, Game, InvalidRecord, Record, Seating, Shuffle, parse_cards

SHUFFLE = Shuffle("ab" * 32, ("vino", "più"))


def proven_record():
    seating = Seating.from_draw(SHUFFLE.draw(4), keep_places=False)
    return Record(Game.new(dealer=seating.dealer).deal(SHUFFLE.deal(1)), SHUFFLE, seating.places)


def test_the_secret_every_cut_and_the_deal_number_each_change_the_pack():
    shuffles = [SHUFFLE, Shuffle("cd" * 32, SHUFFLE.cuts), Shuffle(SHUFFLE.secret, ("vino",)), Shuffle(SHUFFLE.secret)]
    packs = [shuffle.deal(number) for shuffle in shuffles for number in (1, 2)]
    assert len(set(packs)) == 8
    assert all(sorted(pack) == sorted(PACK) for pack in packs)


def test_no_card_favours_the_top_of_the_pack():
    tops = Counter(Shuffle(f"{secret:x}").deal(1)[0] for secret in range(2000))
    assert sum((tops[card] - 50) ** 2 / 50 for card in PACK) < 73  # chi-squared, 39 degrees of freedom, p = 0.001


def test_the_two_highest_sit_opposite_and_the_highest_deals():
    draw = tuple(map(parse_cards, ["Rd", "3c", "4s", "Ab"]))
    assert Seating.from_draw(draw, keep_places=False) == Seating(places=(1, 0, 3, 2), dealer=0)
    assert Seating.from_draw(draw, keep_places=True) == Seating(places=(0, 1, 2, 3), dealer=1)


def test_only_players_who_tie_draw_again():
    draws = [Shuffle(f"{secret:x}").draw(4) for secret in range(60)]
    for draw in draws:
        first = Counter(cards[0].rank for cards in draw)
        assert all((len(cards) > 1) == (first[cards[0].rank] > 1) for cards in draw)
        assert len({tuple(card.rank for card in cards) for cards in draw}) == 4
    assert any(len(cards) > 1 for draw in draws for cards in draw)


def test_a_record_keeps_its_proof():
    assert Record.loads(proven_record().dumps()) == proven_record()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shuffle": {"secret": SHUFFLE.secret, "cuts": ["vino"]}}, "deal 1: the pack does not follow"),
        ({"shuffle": {"secret": "not hex"}}, "shuffle: secret: "),
        ({"shuffle": {"secret": "ab", "cuts": ["\ud800"]}}, "shuffle: cuts: "),
        ({"dealer": 1}, "draw: the seats and the dealer do not follow"),
    ],
)
def test_a_record_that_does_not_follow_from_its_secret_is_refused(change, message):
    with pytest.raises(InvalidRecord, match=f"^{message}"):
        Record.read(proven_record().fields() | change)
