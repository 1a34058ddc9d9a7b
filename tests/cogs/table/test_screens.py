"""What the hand, the table and the closing message say, from scenes alone."""

import re
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from bot.engine import PACK, Game, Rules, Signal, parse_move
from bot.preferences.service import Preferences
from bot.table import Motion
from bot.table.place import Kind, Occasion, Venue
from bot.table.session import Presence
from bot.text.translations import LANGUAGES, language
from bot.text.words import card_name, in_points
from cogs.table.screens.closing import closing_screen
from cogs.table.screens.hand import Extras, hand_screen
from cogs.table.screens.lobby import lobby_screen
from cogs.table.screens.table import table_screen
from cogs.ui.blocks import Download, Row
from cogs.ui.fitting import line_count
from tests.harness.games import EVERY_TABLE, random_game, random_states, replayed
from tests.harness.scenes import NAMES, scene_of, session_of, words

t = language()
FACES = {card: f"<:{card}:1>" for card in PACK}
SOLO = {"names": ("Anna", None, None, None), "venue": Venue.OWN, "occasion": Occasion(Kind.SOLO)}


def first(wanted, name="tressette", seats=4):
    return next(game for seed in range(60) for game in random_states(seed, name, seats) if wanted(game.view(game.turn)))


def after(game, *moves):
    for move in moves:
        game = game.apply(parse_move(move))
    return game


def hand(session, seat, t=t, deadline=None, **preferences):
    scene = scene_of(session, seat, deadline)
    return hand_screen(t, FACES, scene, seat + 1, Extras(preferences=Preferences(**preferences)))


def told(game, seat, **fields):
    return words(hand(session_of(game, **fields), seat))


def table(game, **fields):
    return table_screen(t, FACES, scene_of(session_of(game, **fields), None))


def closing(session, seat=None):
    return closing_screen(t, FACES, scene_of(session, seat), None if session.occasion.sealed else session.record(), [])


def rows(screen):
    return [block.buttons for block in screen.blocks if isinstance(block, Row)]


def labels(screen):
    return [button.label for row in rows(screen) for button in row]


def faces(cards):
    return " ".join(FACES[card] for card in cards)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(("fields", "deadline"), [({}, 60.0), (SOLO, None)], ids=["table", "solo"])
def test_no_button_moves_during_a_deal(code, fields, deadline):
    def shape(game):
        screen = hand(session_of(game, **fields), 0, language(code), deadline)
        cards = {
            button.emoji: (y, x) for y, row in enumerate(rows(screen)) for x, button in enumerate(row) if button.emoji
        }
        return sum(map(line_count, words(screen).splitlines())), [len(row) for row in rows(screen)], cards

    for seed in range(3):
        states = [game for game in islice(random_states(seed), 82) if game.turn is not None]
        for (game, (lines, counts, cards)), (later, (now, counts_now, left)) in pairwise((g, shape(g)) for g in states):
            if len(game.deals) == len(later.deals):
                assert (now, counts_now) == (lines, counts)
                assert left.items() <= cards.items()


def test_the_points_so_far_are_shown_from_ones_own_side_unless_the_table_is_purist():
    game = first(lambda view: len(view.tricks) == 7 and len({trick.winner % 2 for trick in view.tricks}) == 2)
    taken = [
        sum(c.thirds for each in game.deals[-1].tricks if each.winner % 2 == s for c in each.cards) for s in (0, 1)
    ]
    assert f"Taken: {in_points(taken[0])} – {in_points(taken[1])}" in told(game, 0)
    assert f"Taken: {in_points(taken[1])} – {in_points(taken[0])}" in told(game, 1)
    assert "Taken" not in told(game, 0, purist=True) + words(table(game, purist=True))


def test_a_signal_stands_at_its_speaker_and_the_crown_at_the_winner():
    game = first(
        lambda v: v.trick.signal is Signal.VOLO and len(v.trick.cards) == 3 and v.trick.winner != v.trick.leader
    )
    trick = game.deals[-1].trick
    cards = dict(trick.plays())
    assert f"{NAMES[trick.leader]} {FACES[cards[trick.leader]]} 💬 **Volo**" in told(game, game.turn)
    assert f"{NAMES[trick.winner]} {FACES[cards[trick.winner]]} 👑" in told(game, game.turn)
    game = game.apply(game.legal_moves()[0])
    listed = f"👑 {NAMES[game.deals[-1].tricks[-1].winner]} 💬 {NAMES[trick.leader]}: *Volo*"
    assert listed in words(table(game))


def test_a_busso_says_who_asks_whom_and_has_its_croatian_name():
    game = after(Game.new(dealer=3).deal(PACK), "3d busso")
    assert "Anna asks Carla to play high" in told(game, 1)
    assert "Anna asks you for your highest" in told(game, 2)
    assert "asks" not in words(hand(session_of(game), 1, explanations=False))
    croatian = hand(session_of(game), 1, language("hr"))
    assert "Tučem" in words(croatian)
    assert {"Tučem", "Strišo"} <= set(labels(croatian))
    assert "Tučem" in croatian.art.draw(*croatian.art.arguments).alt
    assert "Trešeta" in words(table_screen(language("hr"), FACES, scene_of(session_of(game), None)))


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_a_deals_last_trick_and_count_stay_until_one_has_moved(name, seats):
    game = first(lambda view: view.deal == 2 and view.deals_played == 1, name, seats)
    before, mover = game.deals[0], game.turn
    other = (mover + 1) % seats
    later = game.apply(game.legal_moves()[0])
    for seen in (told(game, mover), told(later, other)):
        assert faces(before.tricks[-1].cards) in seen
        gains = re.findall(r"\*\*([+-]\d+)\*\*", seen.partition("Deal 1:")[2])
        assert sorted(map(int, gains)) == sorted(before.settlement.points)
    assert "Deal 1:" not in told(later, mover)


def test_the_count_says_that_thirds_are_dropped():
    game = first(lambda view: view.settlement and view.settlement.counts[0].thirds == 20)
    assert re.search(r"\d aces? \+ \d+ thirds?( \+ last trick)? = 6⅔", words(table(game)))
    assert "6⅔ → **+6**" in words(table(game))
    assert "thirds are dropped" in words(table(game))


def test_a_perdere_says_that_points_are_bad_and_who_takes_the_rest():
    game = first(lambda view: view.settlement and sum(view.settlement.points) == 11, "perdere", 4)
    lobby = words(lobby_screen(t, scene_of(replace(session_of(game), game=None, ending=None), None)))
    assert "Ends when somebody has 21" in lobby
    assert "Points are bad" in lobby
    assert "points are bad" in told(game, 0)
    assert "Points are bad" in words(table(game))
    assert f"{NAMES[game.deals[-1].tricks[-1].winner]} has the last trick, and so the rest" in words(table(game))
    assert "so scores 0 and gives everyone else 11" in words(table(_all_eleven()))


def _all_eleven():
    game = replayed("family-perdere-four-all-eleven")
    number = next(n for n, deal in enumerate(game.deals, 1) if sum(deal.settlement.points) > 11)
    return replace(game, deals=game.deals[:number])


def test_calabresella_explains_each_choice_and_who_is_with_whom():
    game = Game.new("calabresella", 3, dealer=2).deal(PACK)
    assert all(f"**{b}**, stake {n}: " in told(game, 0) for b, n in (("Chiamo", 1), ("Solo", 2), ("Solissimo", 4)))
    assert "**Chiamo**, stake" not in told(after(game, "chiamo"), 1)
    outbid = after(game, "chiamo", "solo", "pass")
    assert "You: **Chiamo** · Bruno: **Solo**" in told(outbid, 0)
    assert "Bruno plays alone against you and Carla" in told(outbid, 0)
    assert "You play alone against Anna and Carla" in told(outbid, 1)
    assert "discard 2 of 4" in told(outbid.apply(outbid.legal_moves()[0]), 1)
    assert "the deal is thrown in" in told(after(game, "pass", "pass", "pass").deal(PACK), 0)


@pytest.mark.parametrize("seed", range(4))
def test_calabresella_says_whether_the_bid_was_made_and_what_was_paid(seed):
    for game in random_states(seed, "calabresella", 3):
        deal = game.deals[-1]
        if deal.settlement and deal.tricks:
            soloist, points = deal.auction.soloist, deal.settlement.counts[0].points
            stake = deal.auction.contract.value * (deal.settlement.sweep.multiplier if deal.settlement.sweep else 1)
            verb, paid = ("makes", "each opponent pays") if points >= 6 else ("fails", "pays each opponent")
            bid = str(deal.auction.contract).capitalize()
            assert f"{NAMES[soloist]} {verb} {bid} ({points} taken, 6 needed), so {paid} {stake}." in words(table(game))


def test_a_button_gives_the_rank_in_words_and_without_pictures_the_whole_name():
    session = session_of(Game.new(dealer=3).deal(PACK))
    held = session.game.deals[0].hands[0]
    assert labels(hand(session, 0))[:5] == ["3", "2", "Ace", "King", "Knight"]
    plain = hand(session, 0, pictures=False)
    assert plain.art is None
    assert labels(plain)[:10] == [card_name(t, card) for card in held]
    assert "Anna: 3 of coins (winning)" in words(
        hand(replace(session, game=after(session.game, "3d")), 1, pictures=False)
    )


def test_the_picture_changes_only_with_what_it_shows():
    session = session_of(Game.new(dealer=3).deal(PACK))
    chosen = hand_screen(t, FACES, scene_of(session, 0, 99.0), 1, Extras(Signal.BUSSO, "a hint"))
    assert chosen.art == hand(session, 0).art == hand(replace(session, game=session.game.keep_silent(0)), 0).art
    assert chosen.art != hand(replace(session, game=after(session.game, "3d")), 0).art


def test_a_card_that_the_clock_played_and_a_refusal_are_told():
    session = session_of(after(Game.new(dealer=3).deal(PACK), "3d"))
    session = session.with_player(replace(session.holder(0), timed_out=(1, "3d"), was_refused=Motion.END))
    assert f"The computer played {FACES[PACK[0]]} for you" in words(hand(session, 0))
    assert "Your request to end was refused" in words(hand(session, 0))
    assert "refused" not in words(hand(session, 1))
    for screen in (hand(session, 1), table_screen(t, FACES, scene_of(session, None))):
        assert f"Anna: the computer played {FACES[PACK[0]]}" in words(screen)


def test_onlookers_see_every_hand_of_a_deal_that_is_over_unless_it_is_sealed():
    def pictured(screen):
        return screen.art.draw(*screen.art.arguments).alt

    game = first(lambda view: view.settlement)
    for name, dealt in zip(NAMES, game.deals[-1].dealt, strict=False):
        assert f"{name}: {t.listing(card_name(t, card) for card in dealt)}" in pictured(table(game))
    sealed = pictured(table(game, occasion=Occasion(Kind.TOURNAMENT, sealed=True)))
    assert {card for card in PACK if card_name(t, card) in sealed} == set(game.deals[-1].tricks[-1].cards)


def test_hint_and_undo_keep_their_places_and_are_lit_only_when_they_can_be_used():
    def lit(game, **fields):
        buttons = (button for row in rows(hand(session_of(game, **SOLO | fields), 0)) for button in row)
        return {button.label: not button.disabled for button in buttons if button.label in ("Hint", "Undo")}

    game = Game.new(dealer=3).deal(PACK)
    assert lit(game) == {"Hint": True, "Undo": False}
    assert lit(after(game, "3d")) == {"Hint": False, "Undo": True}
    assert lit(game, occasion=Occasion(Kind.DAILY)) == {}


def test_a_win_by_declaration_says_whose_and_which():
    game = replayed("classic-declaration-ends-the-game")
    for each in game.deals[-1].declarations:
        assert re.search(rf"{NAMES[each.seat]} declares \w.+: \+{each.points}", words(closing(session_of(game))))


def test_a_forfeit_is_explained_and_the_win_is_not_called_theirs():
    session = session_of(replayed("classic-ordinary-game"))
    winner = session.holder(session.game.result.winners[0])
    said = words(closing(session.with_player(replace(winner, presence=Presence.AWAY, missed_in_a_row=2))))
    assert f"{winner.name} forfeits by being away" in said
    assert f"{winner.name}'s computer and" in said
    assert "forfeits by not staying" in words(closing(session.with_player(replace(winner, presence=Presence.LEFT))))
    assert "forfeits" not in words(closing(session))


def test_a_game_of_so_many_deals_shows_no_bottle():
    screen = closing(session_of(random_game(1, rules=Rules(deals=1))))
    assert "pays no bottle" in words(screen)
    assert "bottle" not in screen.art.draw(*screen.art.arguments, **dict(screen.art.keywords)).alt


def test_a_sealed_tournament_game_has_no_record_review_or_rematch():
    session = session_of(replayed("classic-ordinary-game"))
    sealed = closing(replace(session, occasion=Occasion(Kind.TOURNAMENT, sealed=True)))
    assert labels(closing(session)) == ["Rematch", "Review"]
    assert labels(sealed) == []
    assert not any(isinstance(block, Download) for block in sealed.blocks)
    assert "Others have yet to play these cards" in words(sealed)


def test_the_end_of_a_game_keeps_its_last_trick_and_count_on_the_hand_or_in_its_place():
    game = replayed("classic-cappotto")
    for said in (told(game, 0), words(closing(session_of(game, **SOLO), 0))):
        assert faces(game.deals[-1].tricks[-1].cards) in said
        assert "→ **+11**" in said


def test_two_people_of_one_name_and_a_false_computer_are_told_apart_on_the_table():
    screen = table(Game.new().deal(PACK), names=("Marco", None, "Marco", "Chianti 🤖"))
    assert "Marco & Marco 2" in words(screen)
    assert "Chianti 🤖 & Chianti 2 ·" in words(screen)
    assert screen.art.arguments[1].names == ("Marco", "Chianti (bot)", "Marco 2", "Chianti 2")
