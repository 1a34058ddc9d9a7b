"""Moves as people type them."""

import random
from dataclasses import replace

import pytest

from bot.engine import PACK, Game, Phase, Rules, Signal, parse_cards, parse_move
from bot.text.refusal import Refusal
from bot.text.translations import LANGUAGES, language
from cogs.table.typed import read_move, suggestions
from cogs.ui.controls import move_name

HAND = parse_cards("Ad 3d Ac Rc 7c As Cs Fs 3b Cb")


def dealt(*moves):
    """Seat 0 holds HAND, and is on turn after the moves."""
    rest = iter(card for card in PACK if card not in HAND)
    seats = [(seat - len(moves)) % 4 for seat in range(4)]
    pack = [next(rest) if seat else card for half in (0, 5) for seat in seats for card in HAND[half : half + 5]]
    game = Game.new(dealer=(seats[0] - 1) % 4, rules=Rules(call_out=True)).deal(tuple(pack))
    for move in moves:
        game = game.apply(parse_move(move))
    return game


LEADING = replace(dealt().view(0), score=(15, 15))  # near enough to the target to call out
FOLLOWING_COINS = dealt("2d").view(0)


def refusal(view, text, signal=None, locale="en"):
    with pytest.raises(Refusal) as caught:
        read_move(view, text, signal)
    return caught.value.sentence(language(locale))


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (
            "Ac",
            "Ac; aC; ace of cups; ASSO DI COPPE;   the Ace  cups ; as kupa; 1c; coppe asso; play ace of cups!; 🏆Ac",
        ),
        ("Ac busso", "ace of cups busso; busso Ac; Ace of cups, Busso; as kupa tučem; asso di coppe con busso"),
        ("Ad", "asso d'oro; asso d\u2019oro; asso d oro; asso di ori; A🪙"),
        ("As", "As; as; l'asso di spade; as špada; A ⚔️"),
        ("Rc", "Kc; k c; 10c; re di coppe; kralj kupa; king"),
        ("Fs", "Js; 8s; jack; fante spa; fanat špada"),
        ("Cs", "cav spade; c s; horse of swords; konj špada; Kn s"),
        ("Cs striscio", "Cs strišo; cavallo di spade liscio"),
        ("3b", "tre di mazze; 3 of clubs; 3bastoni; trica baštona"),
        ("7c", "sedmica kupa; sette; 7"),
        ("out", "out; Call out; Mi chiamo fuori; zovem se van"),
    ],
)
def test_whatever_can_mean_only_one_move_is_read(move, spellings):
    read = {text: str(read_move(LEADING, text, None)) for text in spellings.split(";")}
    assert read == dict.fromkeys(read, move)


def test_the_legal_moves_settle_what_a_few_words_mean():
    assert read_move(FOLLOWING_COINS, "ace", None) == parse_move("Ad")
    assert read_move(LEADING, "3", Signal.STRISCIO) == parse_move("3b striscio")


def test_a_whole_name_is_never_bent_into_a_legal_move():
    for text, move in [("ace of cups", "Ac"), ("c c", "Cc"), ("As", "As"), ("discard 3d", "discard 3d")]:
        assert read_move(FOLLOWING_COINS, text, None) == parse_move(move)
    assert read_move(LEADING, "Ac", Signal.VOLO) == parse_move("Ac volo")


def test_words_that_fit_several_moves_name_them_in_the_readers_language():
    assert refusal(LEADING, "tre") == "That fits **3 of coins** and **3 of batons**, so say which one you mean."
    assert "**Cavallo di spade** e **Cavallo di bastoni**" in refusal(LEADING, "knight", locale="it")


@pytest.mark.parametrize(
    "text",
    ["", "?", "busso", "queen of hearts", "ace of hearts", "3 of cups and 2 of cups", "🃏", "7♥", "7 червей", "ki"],
)
def test_a_word_that_is_not_understood_is_not_skipped(text):
    assert "do not know that card" in refusal(LEADING, text)


def test_other_refusals_say_what_is_wrong():
    assert "not in your hand" in refusal(LEADING, "five")
    assert "one signal at most" in refusal(LEADING, "Ac busso", Signal.VOLO)
    assert "one signal at most" in refusal(LEADING, "Ac busso volo")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("a", "Ad Ac As"),
        ("ace o", "Ad"),
        ("ace of", "Ad Ac As"),
        ("asso d", "Ad"),
        ("asso di cop", "Ac"),
        ("cav", "Cs Cb"),
        ("Kc", "Rc"),
        ("fuo", "out"),
        ("hearts", ""),
    ],
)
def test_suggestions_narrow_as_one_types(typed, values):
    assert [choice.value for choice in suggestions(language(), LEADING, typed)] == values.split()


@pytest.mark.parametrize("text", ["cups", "trumps cups", "Briscola: coppe", "coppe", "adut kupe", "🏆", "c"])
def test_trumps_are_named_as_people_name_them(text):
    game = Game.new("marafone").deal(PACK)
    assert str(read_move(game.view(game.turn), text, None)) == "trumps coppe"


def test_suggestions_carry_a_typed_signal_and_show_the_hand_out_of_turn():
    assert [choice.value for choice in suggestions(language(), LEADING, "3 str")] == ["3b striscio"]
    assert len(suggestions(language(), dealt().view(1), "")) == 10


@pytest.mark.parametrize("locale", LANGUAGES)
def test_every_legal_move_is_read_from_its_notation_its_label_and_its_suggestion(locale):
    t, rng, phases = language(locale), random.Random(1), set()
    bidding = Game.new("calabresella", 3).deal(tuple(rng.sample(PACK, 40)))
    naming = Game.new("marafone").deal(PACK)
    views = [LEADING, naming.view(naming.turn), bidding.view(bidding.turn)]
    for bid in ("chiamo", "pass", "pass"):
        bidding = bidding.apply(parse_move(bid))
    while bidding.deals[-1].phase is not Phase.PLAY:
        views.append(bidding.view(bidding.turn))
        bidding = bidding.apply(rng.choice(bidding.legal_moves()))
    for view in views:
        phases.add(view.phase)
        for move in view.legal_moves:
            label = move_name(t, move)
            offered = suggestions(t, view, label)[0]
            assert offered.name == label
            assert {read_move(view, text, None) for text in (str(move), label, offered.value)} == {move}
    assert phases == set(Phase) - {Phase.OVER}
