"""What the hand, the table and the closing message say, from scenes alone."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import islice, pairwise, takewhile

import pytest
from PIL import Image

from bot.engine import PACK, Game, Phase, Rules, Signal, parse_move
from bot.preferences.service import Preferences
from bot.table import Motion, Person, seats
from bot.table.place import Kind, Occasion, Venue
from bot.table.scene import Scene
from bot.table.session import Presence
from bot.text.translations import LANGUAGES, language
from bot.text.words import card_name, declaration_name, in_points
from cogs.delivery.faults import Fault
from cogs.table.messages.hand import posting_warning
from cogs.table.screens.closing import closing_screen
from cogs.table.screens.hand import hand_screen
from cogs.table.screens.lobby import lobby_screen
from cogs.table.screens.notes import HINT, Chosen, Extras
from cogs.table.screens.table import table_screen
from cogs.ui.blocks import Art, Download, Row, Select
from cogs.ui.fitting import (
    BUTTON_GAP,
    BUTTON_ROOM,
    FRAME_HEIGHT,
    PICTURE_WIDTH,
    button_width,
    controls_height,
    line_count,
    text_height,
)
from tests.harness.games import EVERY_TABLE, random_game, random_states, replayed, set_deal
from tests.harness.scenes import NAMES, scene_of, session_of, words, words_in_full

t = language()
FACES = {card: f"<:{card}:1>" for card in PACK}
SOLO = {"names": ("Anna", None, None, None, None), "venue": Venue.OWN, "occasion": Occasion(Kind.SOLO)}
LONG_NAMES = ("Massimiliano", "Domenico Modugno", "Mariagrazia", "Krunoslav Horvat", "Annamaria")


def first(wanted, name="tressette", seats=4):
    return next(game for seed in range(60) for game in random_states(seed, name, seats) if wanted(game.view(game.turn)))


def after(game, *moves):
    for move in moves:
        game = game.apply(parse_move(move))
    return game


def first_deal(seed, name="tressette", seats=4):
    return list(takewhile(lambda game: len(game.deals) == 1, random_states(seed, name, seats)))


def holding(cards, name="tressette"):
    """Anna is first to move."""
    rest = [str(card) for card in PACK if str(card) not in cards]
    return set_deal([cards, *(" ".join(rest[seat::3]) for seat in range(3))], name=name)


def hand(session, seat, t=t, deadline=None, faces=FACES, extras=None, **preferences):
    extras = replace(extras or Extras(), preferences=Preferences(**preferences))
    return hand_screen(t, faces, scene_of(session, seat, deadline), seat + 1, extras)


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


def card_of(button):
    found = re.search(r"^(?:play|move):.*[: ]([2-7ARCF][dcsb])\b", button.custom_id)
    return found and found[1]


def card_spots(screen):
    """Where each card's button is, counted from the foot of the message, which is what stays still in a chat."""
    return {card_of(b): (y, x) for y, row in enumerate(rows(screen)[::-1]) for x, b in enumerate(row) if card_of(b)}


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
@pytest.mark.parametrize("pictures", [True, False], ids=["pictures", "text"])
def test_no_card_moves_during_a_deal_and_none_comes_under_the_finger(name, seats, pictures):
    for seed in range(2):
        states = [game for game in first_deal(seed, name, seats) if game.deals[0].phase in (Phase.DISCARD, Phase.PLAY)]
        seat = states[0].turn if states else 0
        laid = [card_spots(hand(session_of(game), seat, pictures=pictures)) for game in states]
        tapped = None
        for game, (before, now) in zip(states[1:], pairwise(laid), strict=True):
            assert now.keys() == set(map(str, game.deals[0].hands[seat]))
            tapped = next((spot for card, spot in before.items() if card not in now), tapped)
            assert tapped not in now.values()
            assert all(now[card] == before[card] for card in now.keys() & before.keys())


@pytest.mark.parametrize("name", ["calabresella", "marafone"])
def test_no_card_comes_under_the_finger_that_bids_or_names_trumps(name):
    game = set_deal([], ["pass", "pass"] if name == "calabresella" else [], name)
    seat = game.turn
    for y, row in enumerate(rows(hand(session_of(game), seat))[::-1]):
        for button in (each for each in row if re.search(":(solo|solissimo|trumps .*)$", each.custom_id)):
            then = hand(session_of(after(game, button.custom_id.rpartition(":")[2])), seat)
            assert y > max(row for row, _ in card_spots(then).values())


def height(screen):
    """By the measures that the demo's page is tested against."""
    picture = Image.open(BytesIO(screen.art.draw(*screen.art.arguments).data))
    controls = controls_height(block for block in screen.blocks if isinstance(block, Row | Select))
    return FRAME_HEIGHT + PICTURE_WIDTH * picture.height / picture.width + text_height(words(screen)) + controls


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_a_hand_fits_a_phone_with_a_hint_a_warning_or_a_question(name, seats):
    bids = ["chiamo", "pass", "pass"] if name == "calabresella" else []
    opening = [set_deal([], bids[:made], name) for made in range(len(bids) + 1)] if bids else []
    while opening and opening[-1].deals[0].phase is not Phase.PLAY:
        opening.append(opening[-1].apply(opening[-1].legal_moves()[0]))
    for number, game in enumerate([*opening, *first_deal(1, name, seats)[:9]]):
        if game.turn is None:
            continue
        t = language(list(LANGUAGES)[number % len(LANGUAGES)])
        hinted = Extras(Chosen(advice=game.legal_moves()[0]), "It keeps a high card guarded more often. " * 9)
        warned = Extras(warning=posting_warning(t, None, Fault.FORBIDDEN))
        for extras in (Extras(), hinted, warned, Extras(Chosen(asks=HINT))):
            screen = hand(session_of(game, LONG_NAMES), game.turn, t, 60.0, {}, extras)
            assert height(screen) <= 620, words(screen)


def test_a_hint_names_one_card_and_an_explanation_never_hides_the_score():
    game = first(lambda view: len(view.trick.cards) == 4 and len(view.tricks) == 2, "perdere", 5)
    session, advice = session_of(game), game.legal_moves()[0]
    assert re.findall("<:.*?>", words(hand(session, game.turn, extras=Extras(Chosen(advice=advice))))) == [
        FACES[advice.card]
    ]
    said = words(hand(session, game.turn, language("it"), 60.0, {}))
    assert all(f"{name} **0**" in said for seat, name in enumerate(NAMES) if seat != game.turn)
    [trick] = [line for line in said.splitlines() if "👑" in line]
    assert line_count(trick) == 1, "a wrap would part a rank from its suit"


def test_whoever_loses_a_card_to_a_chiamo_is_told_and_sees_the_monte():
    game = set_deal([], ["chiamo", "pass", "pass"], "calabresella")
    called = game.deals[0].hands[1][0]
    game = after(game, f"call {called}")
    while game.turn == 0:
        game = game.apply(game.legal_moves()[0])
    said, auction = told(game, 1), game.deals[0].auction
    assert "Anna plays alone against you and Carla" in said
    assert f"Called {FACES[called]} {card_name(t, called)} from Bruno" in said
    assert f"Monte: {faces(auction.monte)}\n-# Gave back {FACES[auction.given]}" in said
    assert "Called" not in told(game.apply(game.legal_moves()[0]), 1)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", ["tressette", "marafone", "perdere"])
def test_a_hand_for_four_has_at_most_six_lines_and_no_row_wraps(code, name):
    t = language(code)
    warned = Extras(warning=posting_warning(t, None, Fault.FORBIDDEN))
    for number, game in enumerate(islice(random_states(2, name, 4), 50)):
        seat, faces = game.turn or 0, FACES if number % 3 else {}
        for extras in (Extras(), warned):
            screen = hand(session_of(game, LONG_NAMES), seat, t, 60.0, faces, extras)
            assert line_count(words(screen)) <= 6, words(screen)
            assert "" not in words(screen).splitlines()
            for row in rows(screen):
                assert sum(map(button_width, row)) + BUTTON_GAP * (len(row) - 1) <= BUTTON_ROOM


@pytest.mark.parametrize("faces", [FACES, {}], ids=["deck", "standard"])
def test_the_card_rows_hold_only_cards_of_one_width_that_all_look_different(faces):
    game = next(game for game in first_deal(0) if len(game.deals[0].tricks) == 3)
    *cards, tools = rows(hand(session_of(game, **SOLO), 0, faces=faces))
    buttons = [button for row in cards for button in row]
    assert all(card_of(button) or button.disabled for button in buttons)
    assert len({(b.label, b.emoji) for b in buttons if card_of(b)}) == len(game.deals[0].hands[0])
    assert max(map(button_width, buttons)) <= min(map(button_width, buttons)) + 1
    assert not any(map(card_of, tools))


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_without_a_picture_every_player_has_a_line(name, seats):
    game = first(lambda view: len(view.tricks) == 2 and len(view.trick.cards) == seats - 1, name, seats)
    session, deal = session_of(game), game.deals[-1]
    for said in (words_in_full(hand(session, game.turn)), words(hand(session, game.turn, pictures=False))):
        for seat, card in deal.trick.plays():
            assert re.search(rf"{NAMES[seat]}.*: .*{card_name(t, card)}", said)
        assert "You: *yet to play*" in said
        assert re.search(rf"Last: .*(→|;) {NAMES[deal.tricks[-1].winner]}", said)
    assert not re.search(r"<:|🔵|🟠|👑|→|\d/\d", said)


def test_the_points_so_far_are_shown_from_ones_own_side_unless_the_table_is_purist():
    game = first(lambda view: len(view.tricks) == 7 and len({trick.winner % 2 for trick in view.tricks}) == 2)
    taken = [
        sum(c.thirds for each in game.deals[-1].tricks if each.winner % 2 == s for c in each.cards) for s in (0, 1)
    ]
    assert f"Taken: {in_points(taken[0])} – {in_points(taken[1])}" in told(game, 0)
    assert f"Taken: {in_points(taken[1])} – {in_points(taken[0])}" in told(game, 1)
    assert "Taken" not in told(game, 0, purist=True) + words(table(game, purist=True))


def test_a_signal_stands_at_its_speaker_and_the_crown_at_one_card():
    game = first(
        lambda v: v.trick.signal is Signal.VOLO and len(v.trick.cards) == 3 and v.trick.best == v.trick.cards[1]
    )
    trick = game.deals[-1].trick
    lead, best, third = (FACES[card] for card in trick.cards)
    assert f"{lead} · {best}👑 · {third}" in told(game, game.turn)
    in_full = words_in_full(hand(session_of(game), game.turn))
    assert re.search(
        rf"{NAMES[trick.leader]}: {lead} [\w ]+ · \*Volo\*\n.*{NAMES[trick.winner]}: {best} [\w ]+ 👑\n", in_full
    )
    game = game.apply(game.legal_moves()[0])
    assert re.search(
        rf"{lead} \*Volo\* {best} {third} \S+ → {NAMES[game.deals[-1].tricks[-1].winner]}", words(table(game))
    )


def test_a_busso_says_who_asks_whom_and_has_its_croatian_name():
    game = after(Game.new(dealer=3).deal(PACK), "3d busso")
    assert "**Busso!** Anna asks for Carla's best" in told(game, 1)
    assert "**Busso!** Anna asks for your best" in words(hand(session_of(game), 2, explanations=False))
    assert told(game, 1).count("Busso") == 1
    croatian = hand(session_of(game), 1, language("hr"))
    assert "Tučem" in words(croatian)
    assert {"Tučem", "Strišo"} <= set(labels(hand(session_of(Game.new(dealer=3).deal(PACK)), 0, language("hr"))))
    assert "Tučem" in croatian.art.draw(*croatian.art.arguments).alt
    assert "Trešeta" in words(table_screen(language("hr"), FACES, scene_of(session_of(game), None)))


@pytest.mark.parametrize(("name", "seats"), EVERY_TABLE)
def test_a_deals_count_is_drawn_and_its_result_stays_until_one_has_moved(name, seats):
    def gains(said):
        return sorted(map(int, re.findall(r"\*\*([+-]\d+|0)\*\*", said)))

    game = first(lambda view: view.deal == 2 and view.deals_played == 1, name, seats)
    before, mover = game.deals[0], game.turn
    counted = hand(session_of(replace(game, deals=game.deals[:1])), 0)
    assert counted.art.arguments[1].tallies
    assert faces(before.tricks[-1].cards) in words_in_full(counted)
    later = game.apply(game.legal_moves()[0])
    totals = sorted(map(sum, zip(before.settlement.points, game.declared(before), strict=True)))
    hands = (
        hand(session_of(each), seat, explanations=False) for each, seat in ((game, mover), (later, (mover + 1) % seats))
    )
    for seen in map(words, (*hands, table(later))):
        assert gains(re.search("Deal 1: .*", seen)[0]) == totals
    assert "Deal 1:" not in told(later, mover) or (later.deals[-1].phase is Phase.PLAY and name == "marafone")


def test_italian_does_not_call_the_last_trick_the_first():
    game = first(lambda view: view.tricks and not view.trick.cards and not view.declarations)
    assert "Precedente: " in words(hand(session_of(game), game.turn, language("it")))


def test_the_count_says_that_thirds_are_dropped():
    game = first(lambda view: view.settlement and view.settlement.counts[0].thirds == 20)
    assert re.search(r"🔵: \d aces? \+ \d+ thirds?( \+ last trick)? = 6⅔", words_in_full(table(game)))
    assert "🔵 **+6**" in words(table(game))
    assert "thirds are dropped" in words(table(game))


def test_a_perdere_for_three_names_the_dealers_discard_and_where_it_goes():
    game = first(lambda view: view.settlement, "perdere", 3)
    [(_, card)] = game.deals[-1].discards
    for said in (*(told(game, seat) for seat in range(3)), words(table(game))):
        assert f"The dealer's discard, {FACES[card]}, goes with the last trick." in said


def test_a_combination_is_named_with_its_points_in_a_later_deal_too():
    game = first(lambda view: view.deal == 2 and view.combinations and view.turn == view.trick.leader)
    held = game.view(game.turn).combinations
    said = told(game, game.turn)
    assert all(FACES[card] in said for each in held for card in each.cards)
    assert f"+{sum(each.points for each in held)}" in said.partition("You will declare")[2]


def test_several_declarations_are_drawn_and_each_is_named_with_its_points():
    game = first(lambda view: len(view.declarations) > 2 and len(view.tricks) == 1 and not view.trick.cards)
    declared, screen = game.deals[-1].declarations, hand(session_of(game), game.turn)
    assert screen.art.arguments[1].declarations == declared
    for said in (words_in_full(screen), words(table(game))):
        assert all(f"{NAMES[e.seat]} declares {declaration_name(t, e)}: +{e.points}" in said for e in declared)


def test_call_out_is_offered_only_when_it_could_be_true():
    def offered(game):
        return "Call out" in labels(hand(session_of(game), game.turn, pictures=False))

    leads = [
        g for g in random_states(3, rules=Rules(call_out=True)) if g.turn is not None and not g.deals[-1].trick.cards
    ]
    assert [offered(game) for game in leads] == [game.score[game.turn % 2] >= 10 for game in leads]
    assert not offered(leads[0])
    assert offered(replace(leads[0], rules=Rules(call_out=True, target=11)))


def test_trumps_are_named_by_button_and_then_always_in_view():
    naming, *played = first_deal(0, "marafone")
    namer = naming.turn
    assert "Name trumps" in told(naming, namer)
    assert f"**{NAMES[namer]}** to name trumps" in words(table(naming))
    names = [button.custom_id for row in rows(hand(session_of(naming), namer)) for button in row if not button.disabled]
    assert names[:4] == [f"move:0123456789ab:1:1:trumps {suit}" for suit in ("denari", "coppe", "spade", "bastoni")]
    trumps = "Trumps: " + ("coins", "cups", "swords", "batons")[played[0].deals[0].trick.trumps]
    assert f"{NAMES[namer]} has named trumps" in told(played[0], (namer + 1) % 4)
    crowded = Extras(notice="a long sentence " * 10)
    for game in played:
        screen = hand(session_of(game), game.turn or 0)
        assert all(trumps in said for said in (words(screen), words(table(game))))
        assert trumps in words(hand(session_of(game), 0, extras=crowded))
        assert "cannot win" not in words(screen)


def test_the_namer_is_told_how_to_score_a_maraffa_and_cannot_keep_silent():
    game = after(holding("3c 2c Ac 4d 5d 6d 7d 4s 5s 6s", "marafone"), "trumps coppe")
    screen = hand(session_of(game), 0, pictures=False)
    assert "Maraffa! Lead Ace of cups for +3" in words(screen)
    assert not any(label.startswith("Declare") for label in labels(screen))
    assert "Maraffa" not in told(after(game, "3c"), 0)


def test_tricks_stay_with_whoever_played_them_and_the_table_is_told_who_came_and_went():
    states = first_deal(1)
    game = next(game for game in states if len(game.deals[0].tricks) == 2)
    seat = game.deals[0].tricks[-1].winner
    left = seats.leave(session_of(game), seat + 1)
    assert f"{NAMES[seat]} has left" in words(hand(left, (seat + 1) % 4))
    session = seats.substitute(left, seat, Person(9, "Zora"))
    public = words(table_screen(t, FACES, scene_of(session, None)))
    assert f"{faces(game.deals[0].tricks[-1].cards[1:])} → {NAMES[seat]}" in public
    assert "→ Zora" not in public
    assert all("Zora has taken over" in said for said in (public, words(hand(session, (seat + 1) % 4))))
    assert f"→ {NAMES[seat]}" in words(hand_screen(t, FACES, Scene.of(session, 9, None, None), 9, Extras()))
    assert NAMES[seat] not in words(table_screen(t, FACES, scene_of(seats.forget(session, seat + 1), None)))


def test_the_longest_game_fits_a_message():
    faces = dict.fromkeys(PACK, f"<:Knight_of_batons_2:{10**18}>")
    *_, game = random_states(0, "perdere", 5, Rules(target=51))
    game = replace(game, deals=game.deals * 3)
    screen = table_screen(t, faces, scene_of(session_of(game, ["_*" * 16] * 5), None))
    assert max(len(words(screen)), len(words_in_full(screen))) < 4000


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
    assert all(f"**{b}** ×{n}: " in told(game, 0) for b, n in (("Chiamo", 1), ("Solo", 2), ("Solissimo", 4)))
    assert "**Chiamo** ×" not in told(after(game, "chiamo"), 1)
    outbid = after(game, "chiamo", "solo", "pass")
    anna, bruno = (words_in_full(hand(session_of(outbid), seat)) for seat in (0, 1))
    assert "You: **Chiamo** · Bruno: **Solo**" in anna
    assert "Bruno plays alone against you and Carla" in anna
    assert "You play alone against Anna and Carla" in bruno
    assert "Discard 2 of 4" in told(outbid.apply(outbid.legal_moves()[0]), 1)
    assert "the deal is thrown in" in told(after(game, "pass", "pass", "pass"), 0)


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


def test_a_button_shows_the_cards_corner_and_without_pictures_the_whole_name():
    session = session_of(Game.new(dealer=3).deal(PACK))
    held = session.game.deals[0].hands[0]
    assert [(b.label, b.emoji) for b in rows(hand(session, 0))[0]] == [("", FACES[card]) for card in held[:4]]
    assert labels(hand(session, 0, faces={}))[:5] == ["3", "2", "A", "R", "C"]
    plain = hand(session, 0, pictures=False)
    assert plain.art is None
    assert [b.label.strip() for row in rows(plain) for b in row if card_of(b)] == [card_name(t, card) for card in held]
    assert "Anna: 3 of coins (winning)" in words(
        hand(replace(session, game=after(session.game, "3d")), 1, pictures=False)
    )


def test_the_picture_changes_only_with_what_it_shows():
    session = session_of(Game.new(dealer=3).deal(PACK))
    chosen = hand_screen(t, FACES, scene_of(session, 0, 99.0), 1, Extras(Chosen(Signal.BUSSO), "a hint"))
    assert chosen.art == hand(session, 0).art == hand(replace(session, game=session.game.keep_silent(0)), 0).art
    assert chosen.art != hand(replace(session, game=after(session.game, "3d")), 0).art


def test_a_card_that_the_clock_played_and_a_refusal_are_told():
    session = session_of(after(Game.new(dealer=3).deal(PACK), "3d"))
    session = session.with_player(replace(session.holder(0), timed_out=(1, "3d"), was_refused=Motion.END))
    assert f"The computer played {FACES[PACK[0]]} for you" in words(hand(session, 0))
    assert "Your request to end was refused" in words(hand(session, 0))
    assert "refused" not in words(hand(session, 1))
    for screen in (hand(session, 2), table_screen(t, FACES, scene_of(session, None))):
        assert f"Anna: the computer played {FACES[PACK[0]]}" in words(screen)


def test_one_row_holds_all_but_the_cards_and_turns_to_what_does_not_fit():
    def tools(game, page=0, **fields):
        screen = hand(session_of(game, **SOLO | fields), 0, extras=Extras(Chosen(page=page)))
        return " ".join(button.label.join("()") if button.disabled else button.label for button in rows(screen)[-1])

    game = holding("3d 2d 7d 6d 4c 5s 6s 4b 5b 6b")
    assert tools(game) == tools(game, 2) == "Busso Volo Striscio ⋯"
    assert tools(game, 1) == "Hint (Undo) ⋯"
    assert tools(after(game, "3d")) == "(Hint) Undo Refresh"
    assert tools(game, occasion=Occasion(Kind.DAILY)) == "Busso Volo Striscio Refresh"


def test_a_result_leads_with_who_won_and_ends_with_the_record():
    screen = closing(session_of(replayed("classic-ordinary-game"), **SOLO), 0)
    headline, picture, *_, arithmetic, record, _ = screen.blocks
    assert "win" in headline
    assert isinstance(picture, Art)
    assert isinstance(record, Download)
    assert all(line.startswith("-# ") for line in arithmetic.in_full.splitlines())


@pytest.mark.parametrize("record", ["family-perdere-three", "family-calabresella"])
def test_a_result_lists_the_best_total_first(record):
    game = replayed(record)
    totals = [int(total) for total in re.findall(r" · \*\*(-?\d+)", words(closing(session_of(game))))]
    assert totals == sorted(game.score, reverse=game.variant.is_for_stakes)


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
    for said in (words_in_full(hand(session_of(game), 0)), words_in_full(closing(session_of(game, **SOLO), 0))):
        assert faces(game.deals[-1].tricks[-1].cards) in said
        assert "last trick = 11⅔" in said


def test_two_people_of_one_name_and_a_false_computer_are_told_apart_on_the_table():
    screen = table(Game.new().deal(PACK), names=("Marco", None, "Marco", "Chianti 🤖"))
    assert "Marco & Marco 2" in words(screen)
    assert "Chianti 🤖 & Chianti 2 ·" in words(screen)
    assert screen.art.arguments[1].names == ("Marco", "Chianti (bot)", "Marco 2", "Chianti 2")
