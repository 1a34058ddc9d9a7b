"""Who is ahead, and who wins what. It is all worked out from the matches, and never stored."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.cellar.honours import Finisher
from bot.table import Person
from bot.tournament.state import NOBODY, Match, Played, Round, Stage, Tournament
from bot.tournament.terms import Format

PRIZES = (3, 2, 1)  # bottles
FINISHERS_FOR_PRIZES = 8  # with fewer, only the winner is paid
SMALL_PRIZES = (1,)


@dataclass(frozen=True, slots=True)
class Standing:
    """One person's line in an evening, or one team's."""

    members: tuple[int, ...]  # entrants
    points: Fraction
    wins: int  # rounds of an evening, or matches
    played: int
    place: int | None = None  # shared by those who are level; none for whoever has gone


def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """Best first."""
    if tournament.terms.is_evening:
        sign = -1 if tournament.terms.setup.variant.points_are_bad else 1
        return _placed(tournament, _people(tournament), lambda line: (sign * line.points, line.wins))
    lines = _teams(tournament)
    team_of = {team: number for number, team in enumerate(tournament.teams)}
    if tournament.terms.format is Format.CUP:
        out_in = {each.teams[1 - each.winner]: each.round for each in tournament.matches if each.winner is not None}
        return _placed(tournament, lines, lambda line: (out_in.get(team_of[line.members], len(lines)),))
    between_level = Counter(
        each.teams[each.winner]
        for each in tournament.matches
        if each.winner is not None and lines[each.teams[0]].wins == lines[each.teams[1]].wins
    )
    return _placed(tournament, lines, lambda line: (line.wins, between_level[team_of[line.members]], line.points))


def champions(tournament: Tournament) -> tuple[Person, ...]:
    if tournament.terms.format is Format.CUP and all(
        line.wins < line.played for line in standings(tournament) if line.place
    ):
        return ()  # both finalists have gone
    winners = (line.members for line in standings(tournament) if line.place == 1 and tournament.stage is Stage.FINISHED)
    came = _came(tournament) & set(tournament.active)
    people = (tournament.entrants[each].person for members in winners for each in members if each in came)
    return tuple(person for person in people if person != NOBODY)


def finishers(tournament: Tournament) -> tuple[Finisher, ...]:
    """Best first. Each has a point, and one more for every finisher below them."""
    if not (tournament.terms.is_evening and tournament.rounds and tournament.stage is Stage.FINISHED):
        return ()
    stayed = {each for match in tournament.rounds[-1].matches for each in _attended(match)}
    places = {line.members[0]: line.place for line in standings(tournament) if line.place and line.members[0] in stayed}
    paid = PRIZES if len(places) >= FINISHERS_FOR_PRIZES else SMALL_PRIZES
    bottles = dict(enumerate(paid, 1)) if len(places) >= tournament.prizes_from else {}
    return tuple(
        Finisher(person, place, 1 + sum(other > place for other in places.values()), bottles.get(place, 0))
        for each, place in places.items()
        if (person := tournament.entrants[each].person) != NOBODY
    )


def par(played: Round, deal: int, side: int) -> Fraction:
    """The average of those who held one side's cards in a duplicate deal, which is counted from 0."""
    games = [game for match in played.matches for game in match.games if game.winners and deal < len(game.deals)]
    return Fraction(sum(game.deals[deal][side] for game in games), len(games) or 1)


def table_scores(tournament: Tournament, played: Round, game: Played) -> list[tuple[Fraction, bool]]:
    """What each seat made of one game of an evening, and whether that wins the round."""
    terms, scores = tournament.terms, []
    for side in map(terms.side_of, range(terms.setup.seats)):
        points, won = Fraction(game.points(side)), side in game.winners
        if terms.duplicate:
            points -= sum(par(played, deal, side) for deal in range(len(game.deals)))
            won = points < 0 if terms.setup.variant.points_are_bad else points > 0
        scores.append((points, won))
    return scores


def _came(tournament: Tournament) -> set[int]:
    """Everybody but those for whom computers did it all."""
    came = {each for match in tournament.matches for each in (*_attended(match), *dict(match.ready))}
    return came | {
        each
        for match in tournament.matches
        if match.is_walkover and match.winner is not None
        for each in tournament.teams[match.teams[match.winner]]
    }


def _attended(match: Match) -> list[int]:
    return [each for game in match.games for seat in game.attended if (each := match.seats[seat]) is not None]


def _people(tournament: Tournament) -> list[Standing]:
    seated = {each for match in tournament.matches for each in match.seats}
    everybody = [each for each in range(len(tournament.entrants)) if each in seated or each in tournament.active]
    scores = defaultdict(list)
    for played in tournament.rounds:
        if not tournament.is_secret(played.number):
            for each, score in _round_scores(tournament, played, everybody).items():
                scores[each].append(score)
    return [
        Standing(
            (each,),
            sum((points for points, _ in scores[each]), Fraction()),
            sum(won for _, won in scores[each]),
            len(scores[each]),
        )
        for each in everybody
    ]


def _round_scores(tournament: Tournament, played: Round, everybody: Sequence[int]) -> dict[int, tuple[Fraction, bool]]:
    """Each person's points, and whether they won. Whoever missed the round has its worst score."""
    sign = -1 if tournament.terms.setup.variant.points_are_bad else 1
    scores, seen = {}, []
    for match in played.matches:
        for game in (each for each in match.games if each.winners):
            for seat, (points, won) in enumerate(table_scores(tournament, played, game)):
                entrant = match.seats[seat]
                seen.append(points)
                if entrant is not None and seat in game.attended:
                    scores[entrant] = points, won
    if not seen:
        return {}
    still_playing = {each for match in played.matches if not match.is_over for each in match.seats}
    worst = min(seen, key=lambda points: sign * points)
    return {each: scores.get(each, (worst, False)) for each in everybody if each not in still_playing}


def _teams(tournament: Tournament) -> list[Standing]:
    terms = tournament.terms
    lines = [Standing(team, Fraction(), 0, 0) for team in tournament.teams]
    for match in (each for each in tournament.matches if each.is_over):
        for side, team in enumerate(match.teams):
            won = match.winner == side
            points = sum(game.points(side) for game in match.games if game.winners)
            if match.is_walkover:
                points = won * terms.setup.rules.target * (terms.best_of // 2 + 1)
            line = lines[team]
            lines[team] = Standing(line.members, line.points + points, line.wins + won, line.played + 1)
    return lines


def _placed(
    tournament: Tournament, lines: Sequence[Standing], merit: Callable[[Standing], tuple[Fraction | int, ...]]
) -> tuple[Standing, ...]:
    placed = set(tournament.active)
    if tournament.terms.is_evening and tournament.stage is Stage.FINISHED:
        placed &= _came(tournament)

    def is_in(line: Standing) -> bool:
        return not placed.isdisjoint(line.members)

    ranked = sorted(lines, key=lambda line: (is_in(line), merit(line)), reverse=True)
    merits = [merit(line) for line in ranked]
    return tuple(replace(line, place=merits.index(merit(line)) + 1) if is_in(line) else line for line in ranked)
