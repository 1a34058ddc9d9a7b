"""The pure rules: entering, results, standings and rulings."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.engine import Shuffle
from bot.table import Clock
from bot.text.refusal import Refusal
from bot.tournament import entry, reports, rounds, rulings
from bot.tournament.entry import Field
from bot.tournament.standings import champions, finishers, standings
from bot.tournament.state import Deed, Ruling, Stage, Status
from bot.tournament.terms import DAY, HOUR, Terms
from tests.harness.paper import ORGANISER, WEEK, begin, begun, finish, line_of, person, ready, rule, signed_up


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"format": "cup", "game": "perdere"}, "two sides"),
        ({"format": "league", "game": "calabresella"}, "two sides"),
        ({"format": "cup", "duplicate": True}, "plays no part"),
        ({"format": "cup", "deals": 2}, "plays no part"),
        ({"format": "league", "rounds": 2}, "plays no part"),
        ({"best_of": 3}, "plays no part"),
        ({"target": 31}, "plays no part"),
        ({"rounds": 13}, "1 to"),
        ({"rounds": 0}, "1 to"),
        ({"format": "cup", "best_of": 2}, "best of"),
        ({"clock": "none"}, "need a clock"),
    ],
)
def test_terms_that_cannot_work_are_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        Terms.choose(options)


def test_a_servers_defaults_apply_where_they_can():
    evening = Terms.choose({}, {"clock": "none", "deals": 5, "declarations": False})
    assert (evening.rounds, evening.setup.rules.deals, evening.setup.clock) == (3, 2, Clock.NORMAL)
    assert not evening.setup.rules.declarations
    assert Terms.choose({"format": "cup"}, {"deals": 5}).setup.rules.deals is None


def test_the_club_preset_is_to_31_without_declarations_and_best_of_three():
    terms = Terms.choose({"format": "cup", "preset": "club"})
    assert (terms.setup.rules.target, terms.setup.rules.declarations, terms.best_of) == (31, False, 3)
    assert Terms.choose({"format": "cup", "preset": "club", "best_of": 1}).best_of == 1


def test_it_takes_up_to_sixty_four_people_and_an_evening_only_three():
    for too_few in (signed_up(2), signed_up(3, format="cup")):
        with pytest.raises(Refusal, match="at least"):
            entry.press_start(too_few, ORGANISER.id, False, Field(), 0)
    assert begun(3).current[0].seats.count(None) == 1
    with pytest.raises(Refusal, match="full"):
        signed_up(65)


def test_most_of_the_entrants_can_start_without_the_organiser_after_a_while():
    tournament = signed_up(5)
    with pytest.raises(Refusal, match="Only the organiser"):
        entry.press_start(tournament, person(0).id, False, Field(), 60)
    stages = []
    for number in (0, 0, 1, 2):
        tournament = entry.press_start(tournament, person(number).id, False, Field(), HOUR)
        stages.append(tournament.stage)
    assert stages == [Stage.SIGN_UP] * 3 + [Stage.PLAYING]
    assert rounds.advance(signed_up(5), WEEK, 0).stage is Stage.NEVER_STARTED


def test_a_pair_accepts_each_other_and_the_rest_are_drawn():
    tournament = signed_up(7, format="cup")
    for one, other in ((0, 6), (6, 0), (1, 2)):
        tournament = entry.ask_partner(tournament, person(one), person(other).id)
    assert [entry.partner_of(tournament, each) for each in (0, 1, 2, 6)] == [6, None, None, 0]
    with pytest.raises(Refusal, match="partner already"):
        entry.ask_partner(tournament, person(3), person(0).id)
    teams = begin(tournament).teams
    assert (0, 6) in teams
    assert sorted(map(len, teams)) == [1, 2, 2, 2]


def test_an_evening_is_ranked_by_points_and_then_by_rounds_won():
    tournament = begun(4, game="due", rounds=2)
    one, two = tournament.current
    tournament = finish(finish(tournament, one, (12, 10)), two, (20, 2))
    a, b, c, d = (*one.seats, *two.seats)
    assert [line.members[0] for line in standings(tournament)] == [c, a, b, d]
    second = {a: 10, b: 12, c: 2, d: 20}  # everybody ends on 22
    for match in tournament.current:
        tournament = finish(tournament, match, tuple(second[each] for each in match.seats))
    table = standings(tournament)
    assert {line.points for line in table} == {22}
    assert [line.place for line in table] == [1 + sum(other.wins > line.wins for other in table) for line in table]
    assert sum(line.wins for line in table) == 4


def test_rounds_won_part_those_who_are_level():
    tournament = begun(4, game="due", rounds=1)
    one, two = tournament.current
    tournament = finish(finish(tournament, one, (12, 10)), two, (12, 15))
    assert [line_of(tournament, each).place for each in (two.seats[1], one.seats[0], two.seats[0])] == [1, 2, 3]


@pytest.mark.parametrize(("game", "points", "worst"), [("due", (9, 2), 2), ("perdere", (1, 2, 3, 5), 5)])
def test_whoever_misses_a_round_or_comes_after_it_gets_its_worst_score(game, points, worst):
    tournament = entry.join(begun(4, game=game), person(4))
    first = tournament.current[0]
    for match in tournament.current:
        tournament = finish(tournament, match, points, absent=[0] if match == first else [])
    assert [(line_of(tournament, each).points, line_of(tournament, each).wins) for each in (first.seats[0], 4)] == [
        (worst, 0)
    ] * 2
    assert tournament.match_of(person(4).id).round == 2


def test_whoever_is_away_at_the_end_of_a_round_that_they_missed_sits_out_until_they_are_back():
    tournament = begun(4, rounds=3)
    [match] = tournament.current
    absent = person(match.seats[0])
    tournament = finish(tournament, match, (20, 2), absent=[0])
    assert (tournament.match_of(absent.id), line_of(tournament, match.seats[0]).place) == (None, None)
    tournament = finish(entry.join(tournament, absent), tournament.current[0], (11, 11))
    assert tournament.match_of(absent.id).round == 3


def test_whoever_leaves_and_joins_during_a_round_has_their_seat_back_even_in_the_last():
    tournament = begun(4, rounds=1)
    back = entry.join(entry.leave(tournament, person(1).id), person(1))
    assert back.match_of(person(1).id) == tournament.current[0]


def test_a_lone_duplicate_table_is_compared_with_computers():
    tournament = begun(4, duplicate=True, rounds=1)
    people, computers = tournament.current
    assert (computers.is_for_computers, computers.is_archived) == (True, True)
    tournament = finish(finish(tournament, people, (14, 8)), computers, (10, 12))
    assert [line_of(tournament, each).points for each in people.seats] == [2, -2, 2, -2]


def test_a_duplicate_score_is_the_distance_from_those_who_held_the_same_cards():
    tournament = begun(12, duplicate=True, rounds=1)
    one, two, three = tournament.current
    tournament = finish(finish(tournament, one, (11, 0), (9, 2)), two, (10, 1), (8, 3))
    assert {line.points for line in standings(tournament)} == {0}
    assert all(row["points"] in (0, []) for rows in list(reports.of_server(tournament).values())[1:] for row in rows)
    tournament = finish(tournament, three, (10, 1), (7, 4))
    assert [line_of(tournament, match.seats[0]).points for match in (one, two, three)] == [
        Fraction(n, 3) for n in (5, -1, -4)
    ]
    # They lost 5 to 17, and still did better than anybody else with those cards.
    assert (line_of(tournament, three.seats[1]).place, line_of(tournament, three.seats[1]).wins) == (3, 1)


def test_each_rounds_secret_proves_the_next_and_the_first_proves_the_hash():
    tournament = entry.cut(signed_up(8, duplicate=True), person(0).id, " Vino ")
    secrets = [tournament.commitment] + [tournament.shuffle(number).secret for number in (1, 2, 3)]
    assert [Shuffle(secret).commitment for secret in secrets[1:]] == secrets[:-1]
    assert tournament.secret not in secrets
    assert tournament.shuffle(2).cuts == ("vino",)
    with pytest.raises(Refusal):
        entry.cut(tournament, person(0).id, "again")


@pytest.mark.parametrize(
    ("absent", "points", "paid"),
    [((), [7, 7, 5, 5, 3, 3, 1, 1], [3, 3, 1, 1]), ((1,), [6, 6, 4, 4, 2, 2, 1], [1, 1])],
)
def test_a_finisher_earns_a_point_and_one_for_each_below_and_the_large_prizes_need_eight(absent, points, paid):
    tournament = begun(8, rounds=1)
    one, two = tournament.current
    tournament = finish(finish(tournament, one, (20, 2), absent=absent), two, (12, 10))
    assert [each.points for each in finishers(tournament)] == points
    assert [each.bottles for each in finishers(tournament) if each.bottles] == paid
    assert set(champions(tournament)) == {person(each) for each in one.seats[::2]}


@pytest.mark.parametrize(("people", "paid"), [(3, 0), (4, 1)])
def test_the_winners_bottle_needs_four_finishers(people, paid):
    tournament = begun(people, game="perdere", rounds=1)
    tournament = finish(tournament, tournament.current[0], (1, 2, 3, 5))
    assert sum(each.bottles for each in finishers(tournament)) == paid
    assert [each.points for each in finishers(tournament)] == list(range(people, 0, -1))


def test_nobody_wins_an_evening_that_computers_played():
    tournament = begun(4, rounds=1)
    tournament = finish(tournament, tournament.current[0], (20, 2), absent=range(4))
    assert (tournament.stage, champions(tournament)) == (Stage.FINISHED, ())


def test_a_cup_of_any_size_has_one_winner_and_everybody_else_loses_once():
    rng = random.Random(1)
    for count in range(4, 65, 3):
        tournament = begun(count, format="cup", game="due")
        assert tournament.teams == tuple((each,) for each in range(count))
        while tournament.current:
            tournament = finish(tournament, tournament.current[0], rng.choice([(21, 3), (3, 21)]))
        table = standings(tournament)
        assert [line.played - line.wins for line in table] == [0] + [1] * (count - 1)
        assert [line.place for line in table[:4]] == [1, 2, 3, 3]
        assert champions(tournament) == (person(rounds.columns(tournament)[-1][0]),)
        assert finishers(tournament) == ()


def test_the_best_of_three_needs_two_wins_and_each_game_has_its_own_table():
    tournament, ids = begun(4, format="cup", best_of=3), set()
    for score in ((21, 3), (3, 21), (3, 21)):
        [match] = tournament.current
        ids.add(tournament.table_id(match))
        tournament = finish(tournament, match, score)
    assert (len(ids), tournament.stage, tournament.match(1, 1).winner) == (3, Stage.FINISHED, 1)


def test_a_league_is_ranked_by_wins_then_the_result_between_those_level_then_points():
    tournament = begun(4, format="league", game="due")
    # 0 and 1 have two wins, and 0 beat 1 although 1 has more points. 2 and 3 have one, and 3 beat 2.
    scores = {(0, 1): (21, 20), (0, 2): (0, 21), (0, 3): (21, 0), (1, 2): (21, 20), (1, 3): (21, 0), (2, 3): (20, 21)}
    while tournament.current:
        match = tournament.current[0]
        tournament = finish(tournament, match, scores.get(match.seats) or scores[match.seats[::-1]][::-1])
    assert [(line.members[0], line.wins, line.points) for line in standings(tournament)] == [
        (0, 2, 42), (1, 2, 62), (3, 1, 21), (2, 1, 61)
    ]  # fmt: skip


def test_a_league_match_is_dealt_when_everybody_is_ready_at_once():
    tournament = begun(4, format="league")
    [match] = tournament.current
    tournament = ready(ready(tournament, match, [0], 0), match, [1, 2, 3], DAY)
    assert tournament.current[0].is_waiting
    assert ready(tournament, match, [0], DAY + 60).current[0].deal_at == DAY + 60


@pytest.mark.parametrize(("came", "winner"), [([1, 3], 1), ([0, 2, 3], 0), ([], None), ([0, 1], None)])
def test_at_the_deadline_the_side_that_was_ready_has_a_walkover(came, winner):
    tournament = begun(4, format="league")
    tournament = ready(tournament, tournament.current[0], came, 0)
    assert rounds.advance(tournament, WEEK - 1, 0).current
    match = rounds.advance(tournament, WEEK, 0).match(1, 1)
    assert (match.is_walkover, match.winner) == (True, winner)


def test_a_side_with_nobody_left_loses_and_a_computer_partners_whoever_stays():
    tournament = begun(4, format="cup")
    [match] = tournament.current
    tournament = rule(tournament, Deed.REMOVE, person=person(match.seats[0]))
    assert [each is None for each in tournament.seated(match)] == [True, False, False, False]
    tournament = rounds.advance(entry.leave(tournament, person(match.seats[2]).id), 0, 0)
    assert set(champions(tournament)) == {person(each) for each in match.seats[1::2]}


def test_an_extension_holds_up_only_its_own_match():
    extended = rule(begun(8, format="league"), Deed.EXTEND, match=(1, 2), seconds=DAY)
    assert [match.number for match in rounds.advance(extended, WEEK, 0).current] == [2]


def test_a_ruling_is_confirmed_once_and_by_whoever_asked():
    asked = rulings.ask(
        begun(4, format="league"), Ruling(Deed.EXTEND, ORGANISER, 0, match=(1, 1), seconds=DAY), False, 0
    )
    assert (asked.current[0].deadline, asked.rulings) == (WEEK, ())
    with pytest.raises(Refusal, match="settled"):
        rulings.confirm(asked, 5, True, 1, 0, 0)
    done = rulings.confirm(asked, ORGANISER.id, False, 1, 0, 0)
    with pytest.raises(Refusal, match="settled"):
        rulings.confirm(done, ORGANISER.id, False, 1, 0, 0)
    assert done.current[0].deadline == WEEK + DAY


def test_a_substitute_is_new_and_the_removed_stay_out():
    tournament = rule(begun(8, duplicate=True), Deed.REPLACE, person=person(0), substitute=person(20))
    tournament = rule(tournament, Deed.REMOVE, person=person(1))
    for seen in (0, 1, 2):
        with pytest.raises(Refusal, match="must be new"):
            rule(tournament, Deed.REPLACE, person=person(3), substitute=person(seen))
    for gone in (0, 1):
        with pytest.raises(Refusal, match="were removed"):
            entry.join(tournament, person(gone))
        with pytest.raises(Refusal, match="cannot join"):
            entry.join(entry.forget(tournament, person(gone).id), person(gone))


def test_a_substitute_is_not_ready_and_waits_for_the_next_duplicate_round():
    league = begun(4, format="league")
    league = ready(league, league.current[0], [0, 1, 2], 0)
    out = league.current[0].seats[0]
    league = rule(league, Deed.REPLACE, person=person(out), substitute=person(20))
    assert set(rounds.not_ready(league, league.current[0], 0)) == {out, league.current[0].seats[3]}
    evening = rule(begun(8, duplicate=True), Deed.REPLACE, person=person(0), substitute=person(20))
    assert evening.match_of(person(20).id) is None
    for match in evening.current:
        evening = finish(evening, match, (11, 11), absent=[seat for seat in range(4) if match.seats[seat] == 0])
    assert (evening.entrants[0].status, evening.match_of(person(20).id).round) == (Status.IN, 2)


def test_an_erased_person_leaves_no_trace_and_the_others_keep_their_scores():
    tournament = replace(begun(8), organiser=person(0))
    one, two = tournament.current
    tournament = finish(finish(tournament, one, (20, 2)), two, (12, 10))
    tournament = rule(tournament, Deed.REPLACE, by=person(40), manager=True, person=person(0), substitute=person(20))
    erased = entry.forget(entry.forget(tournament, person(0).id), person(20).id)
    assert not [word for word in ("id=100", "P0", "id=120", "P20") if word in repr(erased)]
    assert [line_of(erased, each).points for each in range(8)] == [
        line_of(tournament, each).points for each in range(8)
    ]


def test_nobody_wins_a_cup_whose_finalists_have_both_gone():
    tournament = begun(4, format="cup", game="due")
    for match in tournament.current:
        tournament = finish(tournament, match, (21, 3))
    for each in tournament.current[0].seats:
        tournament = entry.leave(tournament, person(each).id)
    tournament = rounds.advance(tournament, 0, 0)
    assert (tournament.stage, champions(tournament)) == (Stage.FINISHED, ())
