"""Nobody makes a ruling that they could gain by."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.text.refusal import Refusal
from bot.tournament import entry, rounds, rulings
from bot.tournament.standings import champions, finishers, standings
from bot.tournament.state import Deed, Ruling, Stage
from bot.tournament.terms import DAY
from tests.harness.paper import ORGANISER, begin, begun, finish, person, rule, signed_up

SCHEMER = person(50)  # the organiser, and a manager too
FORMATS = [
    {"game": "due"},
    {"format": "cup", "game": "due"},
    {"format": "cup"},
    {"format": "league", "game": "due"},
    {"format": "league"},
]
SCHEMES = 40  # in each format


def score(seed, tournament, match):
    """Each side's points. They depend on who plays and in which round, so no scheme changes anybody's cards.

    In an evening the first to join has every round's worst score. Whoever misses a round gets that, and cannot know
    beforehand whether their own would have been worse.
    """

    def form(seat):
        entrant = match.seats[seat]
        who = "computer" if entrant is None else tournament.entrants[entrant].person.id
        is_worst = tournament.terms.is_evening and who == person(0).id
        return 0 if is_worst else random.Random(f"{seed} {who} {match.round}").randrange(1, 10**6)

    return [tuple(sum(map(form, range(side, len(match.seats), 2))) for side in (0, 1))]


def scheme(rng, tournament):
    """One thing that the schemer can do alone, if it is allowed."""
    people = [each.person for each in tournament.entrants]
    match = rng.choice(tournament.current or [None])
    which = match and (match.round, match.number)
    deed, details = rng.choice(
        [
            *[(Deed.REMOVE, {"person": rng.choice(people)})] * 4,
            (Deed.REPLACE, {"person": rng.choice(people), "substitute": person(rng.randrange(60, 99))}),
            (Deed.REPLACE, {"person": rng.choice(people), "substitute": SCHEMER}),
            *[(Deed.WALKOVER, {"match": which, "side": rng.randrange(2)})] * 2,
            (Deed.EXTEND, {"match": which, "seconds": DAY}),
            *[(Deed.CANCEL, {})] * bool(tournament.rounds),
        ]
    )
    number = tournament.motion.number if tournament.motion else 0
    act = rng.choice(
        [
            *[lambda: rule(tournament, deed, by=SCHEMER, manager=True, **details)] * 4,
            *[lambda: entry.join(tournament, SCHEMER)] * 3,
            *[lambda: entry.leave(tournament, SCHEMER.id)] * (not tournament.teams or rng.random() < 0.1),  # for good
            lambda: rulings.vote(tournament, SCHEMER, True, number, True, 0, 0),
            *[lambda: entry.forget(tournament, SCHEMER.id)] * (not tournament.rounds),
        ]
    )
    with suppress(Refusal):
        return rounds.advance(act(), 0, 0) if tournament.rounds else act()
    return tournament


def play_out(seed, options, schemes):
    """The schemer's result, with a larger one better. Without `schemes` they join at once, and only play."""
    rng = random.Random(seed)
    tournament = replace(signed_up(7, **options), organiser=SCHEMER)
    if not schemes or rng.random() < 0.3:
        tournament = entry.join(tournament, SCHEMER)
    while tournament.is_open:
        for _ in range(rng.choice([0, 0, 1, 4] if tournament.rounds else [0, 4, 12]) * schemes):
            tournament = scheme(rng, tournament)
        if tournament.stage is Stage.SIGN_UP:
            with suppress(Refusal):  # at the last moment, after any rulings
                tournament = entry.join(tournament, SCHEMER)
            tournament = begin(tournament)
        elif tournament.current:
            match = tournament.current[0]
            absent = [seat for seat, each in enumerate(tournament.seated(match)) if each is None]
            tournament = finish(tournament, match, *score(seed, tournament, match), absent=absent)
    index = tournament.index_of(SCHEMER.id)
    if index is None or index not in tournament.active:
        return None
    if tournament.stage is Stage.CANCELLED:
        return (1, 0, 99, 99)  # whoever is losing gains by stopping it
    [place] = [line.place for line in standings(tournament) if index in line.members]
    earned = next((each for each in finishers(tournament) if each.person == SCHEMER), None)
    return (
        SCHEMER in champions(tournament),
        -(place or 99),
        earned.points if earned else 0,
        earned.bottles if earned else 0,
    )


def gains(options):
    """For each scheme that left the schemer with a result, whether that was better in any way."""
    results = [(seed, play_out(seed, options, True), play_out(seed, options, False)) for seed in range(SCHEMES)]
    return {seed: any(map(int.__gt__, schemed, fair)) for seed, schemed, fair in results if schemed}


@pytest.mark.parametrize("options", FORMATS)
def test_no_sequence_of_rulings_leavings_and_joinings_improves_ones_own_result(options):
    found = gains(options)
    assert ([seed for seed in found if found[seed]], len(found) >= SCHEMES // 4) == ([], True)


@pytest.mark.parametrize("guard", ["needs_consent", "why_barred"])
def test_that_property_fails_without_either_half_of_the_rule(monkeypatch, guard):
    monkeypatch.setattr(rulings if guard == "needs_consent" else entry, guard, lambda *_: None)
    assert all(any(gains(options).values()) for options in FORMATS[1:4])


def put(tournament, deed, by, **details):
    asked = rule(tournament, deed, by=by, manager=True, **details)
    assert (asked.rulings, asked.motion.deed) == (tournament.rulings, deed)
    return asked


def answer(tournament, voter, agree=True, manager=False):
    return rulings.vote(tournament, voter, manager, tournament.motion.number, agree, 0, 0)


def test_most_of_the_other_entrants_carry_a_motion_and_a_partner_has_no_say():
    tournament = begun(8, format="cup")
    (asker, partner), *others = [[person(each) for each in team] for team in tournament.teams]
    voters = [each for team in others for each in team]
    tournament = put(tournament, Deed.REMOVE, asker, person=voters[-1])
    for outsider in (asker, partner, person(40)):
        with pytest.raises(Refusal, match="other entrants to decide"):
            answer(tournament, outsider, manager=outsider != person(40))
    for voter in (*voters[:3], voters[0]):
        tournament = answer(tournament, voter)
    assert (tournament.rulings, rulings.votes(tournament, tournament.motion)) == ((), (3, 4))
    tournament = answer(tournament, voters[3])
    assert (tournament.motion, tournament.rulings[0].by_vote, len(tournament.active)) == (None, True, 7)


def test_an_official_who_does_not_play_settles_a_motion_and_then_cannot_join():
    tournament = put(begun(5), Deed.REMOVE, person(0), person=person(1))
    assert answer(tournament, ORGANISER, agree=False).motion is None
    carried = answer(tournament, ORGANISER)
    assert (carried.rulings[0].by, len(carried.active)) == (ORGANISER, 4)
    with pytest.raises(Refusal, match="made a ruling"):
        entry.join(carried, ORGANISER)
    with pytest.raises(Refusal, match="Only the organiser"):
        rule(tournament, Deed.CANCEL, by=person(40))


def test_a_motion_falls_when_it_cannot_pass_or_its_round_is_over_and_there_is_a_limit():
    tournament = put(begun(4), Deed.CANCEL, person(0))
    assert answer(answer(tournament, person(1), False), person(2), False).motion is None
    assert finish(tournament, tournament.current[0], (20, 2)).motion is None
    with pytest.raises(Refusal, match="Another ruling is waiting"):
        put(tournament, Deed.CANCEL, person(1))
    for _ in range(rulings.MAX_MOTIONS - 1):
        tournament = put(tournament, Deed.CANCEL, person(0))
    with pytest.raises(Refusal, match="asked to vote"):
        rulings.ask(tournament, Ruling(Deed.CANCEL, person(0), 0), True, 0)


def test_an_organiser_who_plays_may_still_call_off_a_sign_up():
    assert rule(signed_up(4), Deed.CANCEL, by=person(0), manager=True).stage is Stage.CANCELLED
