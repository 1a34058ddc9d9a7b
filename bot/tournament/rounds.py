"""From the first round to the last: results, readiness, walkovers, and what follows by itself."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import zip_longest
from math import inf

from bot.engine import Game
from bot.table import Outcome
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import fixtures, mixing
from bot.tournament.entry import IDLE_SIGN_UP, leave
from bot.tournament.state import Match, Played, Round, Stage, Status, Tournament
from bot.tournament.terms import DAY, MINUTE, Format

LEAGUE_ROUND = 7 * DAY
DEADLINE_WARNING = DAY
READY_FOR = 30 * MINUTE  # so that no match is dealt to somebody who has since gone to bed


def record(tournament: Tournament, outcome: Outcome, now: float, pause: float) -> Tournament:
    """Enter a closed game. One that no match is waiting for changes nothing, so none counts twice."""
    match = _match_at(tournament, outcome.game_id)
    if match is None:
        return tournament
    game = _played(tournament, outcome)
    came = {tournament.terms.side_of(each.seat) for each in outcome.participants if each.cards_played}
    if game.winners and len(came) == 1 and game.attended and not tournament.terms.is_evening:
        return walk_over(tournament, match, came.pop(), now)
    return enter(tournament, match, game, now, pause)


def enter(tournament: Tournament, match: Match, game: Played, now: float, pause: float) -> Tournament:
    match = replace(match, games=(*match.games, game), deal_at=now + pause)
    if tournament.terms.is_evening:
        return _with_result(_sit_out(tournament, match, game), match, now)
    winner = next((side for side in (0, 1) if 2 * match.games_won(side) > tournament.terms.best_of), None)
    if winner is None:
        return tournament.with_match(match)
    return _with_result(tournament, replace(match, winner=winner), now)


def end_early(tournament: Tournament, table_id: str, side: int, now: float) -> Tournament:
    """Give a match to the only side that came to its table."""
    match = _match_at(tournament, table_id)
    return walk_over(tournament, match, side, now) if match else tournament


def _match_at(tournament: Tournament, table_id: str) -> Match | None:
    return next((each for each in tournament.current if tournament.table_id(each) == table_id), None)


def enter_computers(tournament: Tournament, round_number: int, number: int, game: Game, now: float) -> Tournament:
    """Enter the game that a lone duplicate table is compared with."""
    match = tournament.match(round_number, number)
    winners = {tournament.terms.side_of(seat) for seat in game.result.winners} if game.result else ()
    played = Played(_points(game), tuple(sorted(winners)), ())
    return enter(tournament, match, played, now, 0) if match in tournament.current else tournament


def _sit_out(tournament: Tournament, match: Match, game: Played) -> Tournament:
    """Whoever missed most of a round is not seated again, unless they were there at its end and another follows."""
    excused = (*game.attended, *(game.present if match.round < tournament.round_count else ()))
    for seat, person in enumerate(tournament.seated(match) if game.winners else ()):
        if person and seat not in excused:
            tournament = leave(tournament, person.id, Status.AWAY)
    return tournament


def _points(game: Game) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(
            map(sum, zip_longest(game.declared(deal), deal.settlement.points if deal.settlement else (), fillvalue=0))
        )
        for deal in game.deals
    )


def _played(tournament: Tournament, outcome: Outcome) -> Played:
    game, side_of = outcome.record.game, tournament.terms.side_of
    if game.result is None:
        return Played(_points(game), (), ())
    in_seat = [[each for each in outcome.participants if each.seat == seat] for seat in range(game.seats)]
    attended = tuple(
        seat
        for seat, people in enumerate(in_seat)
        if people and 2 * sum(each.cards_played for each in people) >= people[0].cards_due
    )
    winners, came = {side_of(seat) for seat in game.result.winners}, {side_of(seat) for seat in attended}
    if len(came) == 1 and not tournament.terms.is_evening:
        winners = came  # or the computer could win a cup for a pair that walked away
    present = {each.seat for each in outcome.participants if each.cards_played and not each.forfeited}
    return Played(_points(game), tuple(sorted(winners)), attended, tuple(sorted(present)))


def say_ready(tournament: Tournament, user_id: int, round_number: int, number: int, now: float) -> Tournament:
    tournament.require_open()
    index, match = tournament.require_in(user_id), tournament.match(round_number, number)
    if index not in match.seats:
        raise Refusal(N_("This is not your match, so press **My table** on the standings to find it."))
    if not match.is_waiting or match.deadline is None or now >= match.deadline:
        raise Refusal(N_("This match is not waiting for its players any more."))
    if index not in not_ready(tournament, match, now):
        return tournament  # so that the others are called once
    until = match.deadline if tournament.terms.setup.clock.is_slow else now + READY_FOR
    return tournament.with_match(replace(match, ready=tuple((dict(match.ready) | {index: until}).items())))


def not_ready(tournament: Tournament, match: Match, now: float) -> tuple[int, ...]:
    """The entrants whom a league's match is waiting for."""
    until = dict(match.ready)
    return tuple(each for each in tournament.active if each in match.seats and until.get(each, now) <= now)


def walk_over(tournament: Tournament, match: Match, winner: int | None, now: float) -> Tournament:
    return _with_result(tournament, replace(match, winner=winner, is_walkover=True), now)


def advance(tournament: Tournament, now: float, pause: float) -> Tournament:
    """Do whatever is due. Planning an evening can take a moment, so call this off the event loop."""
    if tournament.stage is Stage.SIGN_UP and not tournament.starts_at and now >= tournament.posted_at + IDLE_SIGN_UP:
        return tournament.closed(Stage.NEVER_STARTED)
    while tournament.stage is Stage.PLAYING:
        for match in tournament.current:
            tournament = _attend_to(tournament, match, now)
        if tournament.current:
            break
        if len(tournament.rounds) == tournament.round_count:
            return tournament.closed(Stage.FINISHED)
        if now < (next_round_at(tournament, pause) or now):
            break
        if tournament.terms.is_evening and len(tournament.active) < 2:
            return tournament.closed(Stage.FINISHED)
        tournament = _with_next_round(tournament, now)
    return tournament


def next_round_at(tournament: Tournament, pause: float) -> float | None:
    """When the break ends, if there is one."""
    ended_at = tournament.rounds[-1].ended_at if tournament.stage is Stage.PLAYING and tournament.rounds else None
    return None if ended_at is None else ended_at + pause


def next_due(tournament: Tournament, now: float, pause: float) -> float | None:
    """When the break ends, a deadline nears or passes, a game is to be dealt, or somebody stops being ready."""
    if tournament.stage is Stage.SIGN_UP:
        return None if tournament.starts_at else tournament.posted_at + IDLE_SIGN_UP
    moments: list[float | None] = [each.ended_at + pause for each in tournament.rounds if each.ended_at is not None]
    for match in tournament.current:
        if match.is_waiting and match.deadline:
            moments += [match.deadline - DEADLINE_WARNING, match.deadline, *dict(match.ready).values()]
        moments.append(match.deal_at)
    return min((each for each in moments if each is not None and each > now), default=None)


def archive_at(tournament: Tournament, match: Match, pause: float) -> float:
    """When a decided match's thread has had its use: after the break, or at once if the tournament was stopped."""
    ended_at = tournament.rounds[match.round - 1].ended_at
    return ended_at + pause if ended_at is not None else inf if tournament.is_open else 0


def reveal(tournament: Tournament, number: int) -> Tournament:
    return tournament.with_round(replace(tournament.rounds[number - 1], is_revealed=True))


def lose_threads(tournament: Tournament, gone: Collection[int]) -> Tournament:
    """Forget threads that were deleted, so that a match which still needs one is given another."""
    for match in tournament.matches:
        if match.thread_id in gone and not match.is_archived:
            tournament = tournament.with_match(replace(match, thread_id=None))
    return tournament


def columns(tournament: Tournament) -> list[tuple[int | None, ...]]:
    """A cup's bracket, from the first round to the winner. None is a bye, or not known yet."""
    found = [fixtures.bracket(len(tournament.teams))]
    winners = {each.teams: each.teams[each.winner] for each in tournament.matches if each.winner is not None}
    while len(column := found[-1]) > 1:
        pairs = zip(column[::2], column[1::2], strict=True)
        found.append(tuple(a if b is None and len(found) == 1 else winners.get((a, b)) for a, b in pairs))  # type: ignore[arg-type]
    return found


def resting(tournament: Tournament, number: int) -> list[int]:
    """The teams that have no match in a round of a league, or a bye in one of a cup."""
    playing = {team for pairing in pairings(tournament, number) for team in pairing}
    is_everybodys = tournament.terms.format is Format.LEAGUE or number == 1
    return [team for team in range(len(tournament.teams)) if is_everybodys and team not in playing]


def _attend_to(tournament: Tournament, match: Match, now: float) -> Tournament:
    if tournament.terms.is_evening:
        return tournament
    sides = [[each for each in tournament.teams[team] if each in tournament.active] for team in match.teams]
    if not all(sides):
        # Somebody has to go through in a cup, if only to lose the next match in the same way.
        nobody = 0 if tournament.terms.format is Format.CUP else None
        return walk_over(tournament, match, next((side for side in (0, 1) if sides[side]), nobody), now)
    if not match.is_waiting:
        return tournament
    if not not_ready(tournament, match, now):
        return tournament.with_match(replace(match, deal_at=now))
    if match.deadline is None or now < match.deadline - DEADLINE_WARNING:
        return tournament
    if now < match.deadline:
        return tournament.with_match(replace(match, reminded_of=match.deadline))
    came = [sum(each in dict(match.ready) for each in side) / len(side) for side in sides]
    return walk_over(tournament, match, None if came[0] == came[1] else came.index(max(came)), now)


def _with_result(tournament: Tournament, match: Match, now: float) -> Tournament:
    tournament = tournament.with_match(replace(match, is_over=True))
    return tournament if tournament.current else tournament.with_round(replace(tournament.rounds[-1], ended_at=now))


def _with_next_round(tournament: Tournament, now: float) -> Tournament:
    number = len(tournament.rounds) + 1
    if tournament.terms.is_evening:
        seating, *plan = _plan(tournament)
        tournament = replace(tournament, plan=tuple(plan))
        matches = [Match(number, table, seats, deal_at=now) for table, seats in enumerate(seating, 1)]
        if tournament.terms.duplicate and len(matches) == 1:
            matches.append(Match(number, 2, (None,) * len(seating[0]), deal_at=now, is_archived=True))
    else:
        is_cup = tournament.terms.format is Format.CUP
        deal_at, deadline = (now, None) if is_cup else (None, now + LEAGUE_ROUND)
        matches = [
            Match(number, table, _seats(tournament, teams), teams, deal_at, deadline)
            for table, teams in enumerate(pairings(tournament, number), 1)
        ]
    # A motion lapses, since its votes were given at another score.
    return replace(tournament, rounds=(*tournament.rounds, Round(number, tuple(matches))), motion=None)


def _plan(tournament: Tournament) -> tuple[mixing.Seating, ...]:
    planned = {each for seating in tournament.plan[:1] for seats in seating for each in seats} - {None}
    if planned == set(tournament.active):
        return tournament.plan
    setup = tournament.terms.setup
    past = [tuple(match.seats for match in each.matches if not match.is_for_computers) for each in tournament.rounds]
    people = sorted(tournament.active, key=tournament.lot)
    return mixing.plan(people, setup.seats, setup.has_partners, past, tournament.round_count - len(past))


def pairings(tournament: Tournament, number: int) -> tuple[fixtures.Pairing, ...]:
    """Who meets whom in a round, as far as that is known."""
    if tournament.terms.format is Format.LEAGUE:
        return fixtures.league_round(len(tournament.teams), number)
    column = columns(tournament)[number - 1]
    return tuple((a, b) for a, b in zip(column[::2], column[1::2], strict=True) if a is not None and b is not None)


def _seats(tournament: Tournament, teams: fixtures.Pairing) -> mixing.Seats:
    """Partners sit opposite each other."""
    sides = [(*tournament.teams[team], None) for team in teams]
    return tuple(sides[seat % 2][seat // 2] for seat in range(tournament.terms.setup.seats))
