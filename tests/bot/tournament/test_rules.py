"""The pure rules: entering, results, standings and rulings."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.engine import Shuffle
from bot.table import Clock, Person
from bot.text.refusal import Refusal
from bot.tournament import entry, reports, rounds, rulings
from bot.tournament.standings import champions, prizes, standings
from bot.tournament.state import Deed, Played, Ruling, Stage, Tournament
from bot.tournament.terms import DAY, HOUR, Terms, start_time

ORGANISER = Person(999, "Olga")
WEEK = 7 * DAY


def person(number):
    return Person(100 + number, f"P{number}")


def signed_up(count, **options):
    tournament = Tournament("t", 1, 2, "en", Terms.choose(options), ORGANISER, "ab" * 32, posted_at=0)
    for number in range(count):
        tournament = entry.join(tournament, person(number))
    return tournament


def begin(tournament):
    """The first to join has the highest rating."""
    ratings = {each.person.id: -each.person.id for each in tournament.entrants}
    return rounds.advance(entry.start(tournament, ratings), 0, 0)


def begun(count, **options):
    return begin(signed_up(count, **options))


def finish(tournament, match, *deals, absent=()):
    """Enter a game with these points for each side in each deal."""
    totals = [sum(side) for side in zip(*deals, strict=True)]
    best = (min if tournament.terms.setup.variant.points_are_bad else max)(totals)
    attended = tuple(seat for seat, each in enumerate(match.seats) if each is not None and seat not in absent)
    game = Played(deals, tuple(side for side, total in enumerate(totals) if total == best), attended)
    return rounds.advance(rounds.enter(tournament, tournament.match(match.round, match.number), game, 0, 0), 0, 0)


def line_of(tournament, entrant):
    return next(line for line in standings(tournament) if entrant in line.members)


def rule(tournament, deed, by=ORGANISER, manager=False, **details):
    asked = rulings.ask(tournament, Ruling(deed, by, 0, **details), manager, 0)
    return rounds.advance(rulings.confirm(asked, by.id, manager, asked.rulings_asked, 0, 0), 0, 0)


def ready(tournament, match, seats, now):
    for seat in seats:
        tournament = rounds.say_ready(tournament, person(match.seats[seat]).id, match.round, match.number, now)
    return rounds.advance(tournament, now, 0)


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


def test_a_start_is_a_wait_or_a_timestamp():
    waits = {
        "45m": 2700,
        " 2H ": 7200,
        "3d": 3 * DAY,
        "1h 30m": 5400,
        "10 min": 600,
        "<t:5000:R>": 4000,
        "<t:1060>": 60,
    }
    assert {text: start_time(text, 1000) - 1000 for text in waits} == waits
    for text in ("", "soon", "45", "-5m", "0m", "31d", "<t:999>", "1.5h", "9" * 50 + "m"):
        with pytest.raises(Refusal):
            start_time(text, 1000)


def test_it_takes_from_four_to_sixty_four_people():
    with pytest.raises(Refusal, match="at least"):
        entry.press_start(signed_up(3), ORGANISER.id, False, {}, 0)
    with pytest.raises(Refusal, match="at least"):
        entry.press_start(signed_up(4, duplicate=True), ORGANISER.id, False, {}, 0)
    with pytest.raises(Refusal, match="full"):
        signed_up(65)


def test_most_of_the_entrants_can_start_without_the_organiser_after_a_while():
    tournament = signed_up(5)
    with pytest.raises(Refusal, match="Only the organiser"):
        entry.press_start(tournament, person(0).id, False, {}, 60)
    stages = []
    for number in (0, 0, 1, 2):
        tournament = entry.press_start(tournament, person(number).id, False, {}, HOUR)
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


@pytest.mark.parametrize(("absent", "paid"), [((), [3, 3, 1, 1]), ((1,), [])])
def test_prizes_need_eight_people_who_finish(absent, paid):
    tournament = begun(8, rounds=1)
    one, two = tournament.current
    tournament = finish(finish(tournament, one, (20, 2), absent=absent), two, (12, 10))
    assert [bottles for _, bottles in prizes(tournament)] == paid
    assert set(champions(tournament)) == {person(each) for each in one.seats[::2]}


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
        assert prizes(tournament) == ()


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


def test_nobody_rules_on_their_own_match_and_only_officials_rule_at_all():
    tournament = replace(begun(8, format="league"), organiser=person(0))
    own = tournament.match_of(person(0).id)
    other = next(match for match in tournament.current if match != own)
    rival = person(own.seats[own.seats.index(0) - 1])
    for deed, details in (
        (Deed.WALKOVER, {"match": (1, own.number), "side": 0}),
        (Deed.EXTEND, {"match": (1, own.number), "seconds": DAY}),
        (Deed.REMOVE, {"person": rival}),
        (Deed.REPLACE, {"person": rival, "substitute": person(20)}),
    ):
        with pytest.raises(Refusal, match="your own match"):
            rule(tournament, deed, by=person(0), manager=True, **details)
        with pytest.raises(Refusal, match="Only the organiser"):
            rule(tournament, deed, by=person(30), **details)
        assert len(rule(tournament, deed, by=person(30), manager=True, **details).rulings) == 1
    extended = rule(tournament, Deed.EXTEND, by=person(0), match=(1, other.number), seconds=DAY)
    assert [match.number for match in rounds.advance(extended, WEEK, 0).current] == [other.number]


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
    with pytest.raises(Refusal, match="were removed"):
        entry.join(tournament, person(1))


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
