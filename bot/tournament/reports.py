"""A tournament as rows for the downloads. They hold no secret, and no score of a duplicate round that is still on."""

from __future__ import annotations

from datetime import UTC, datetime

from bot.cellar.honours import Finisher
from bot.table import Person
from bot.tournament.standings import Standing, finishers, standings
from bot.tournament.state import Match, Tournament

Row = dict[str, object]


def of_server(tournament: Tournament) -> dict[str, list[Row]]:
    key: Row = {"tournament": tournament.number}
    people = [entrant.person for entrant in tournament.entrants]
    paid = {each.person: each for each in finishers(tournament)}
    return {
        "tournaments": [_heading(tournament) | _person(tournament.organiser, "organiser_")],
        "tournament-standings": [
            key | _person(people[each]) | _standing(tournament, line, each, paid)
            for line in standings(tournament)
            for each in line.members
        ],
        "tournament-matches": [
            key | _seat(tournament, match, seat) | _person(None if each is None else people[each])
            for match in tournament.matches
            for seat, each in enumerate(match.seats)
        ],
    }


def of_person(tournament: Tournament, user_id: int) -> Row:
    """It names nobody else."""
    me = tournament.index_of(user_id)
    row = {"server_id": str(tournament.guild_id)} | _heading(tournament)
    row["you_organised_it"] = tournament.organiser.id == user_id
    row["rulings"] = [
        {"at": _moment(ruling.at), "ruling": ruling.deed.value, "your_role": role}
        for ruling in tournament.rulings
        for role, person in (("by", ruling.by), ("about", ruling.person), ("substitute", ruling.substitute))
        if person and person.id == user_id
    ]
    if me is None:
        return row
    row["name"] = tournament.entrants[me].person.name
    row["your_vote"] = tournament.entrants[me].vote if tournament.motion else None
    row["matches"] = [
        _seat(tournament, match, match.seats.index(me)) for match in tournament.matches if me in match.seats
    ]
    paid = {each.person: each for each in finishers(tournament)}
    return row | next(
        (_standing(tournament, line, me, paid) for line in standings(tournament) if me in line.members), {}
    )


def _heading(tournament: Tournament) -> Row:
    terms = tournament.terms
    return {
        "tournament": tournament.number,
        "format": terms.format.value,
        "game": terms.setup.game,
        "duplicate": terms.duplicate,
        "best_of": terms.best_of,
        "stage": tournament.stage.value,
        "rounds_begun": len(tournament.rounds),
        "ended_at": _moment(tournament.ended_at),
        "starts_at": _moment(tournament.starts_at),
        "weekly": tournament.weekly is not None,
    }


def _standing(tournament: Tournament, line: Standing, entrant: int, paid: dict[Person, Finisher]) -> Row:
    earned = paid.get(tournament.entrants[entrant].person)
    return {
        "status": tournament.entrants[entrant].status.value,
        "place": line.place,
        "points": int(line.points) if line.points.denominator == 1 else round(float(line.points), 2),
        "won": line.wins,
        "played": line.played,
        "bottles": earned.bottles if earned else 0,
    }


def _seat(tournament: Tournament, match: Match, seat: int) -> Row:
    side = tournament.terms.side_of(seat)
    games = () if tournament.is_secret(match.round) else match.games
    return {
        "round": match.round,
        "table": match.number,
        "seat": seat,
        "side": side,
        "game_ids": tournament.table_ids(match)[: len(games)],
        "points": [game.points(side) for game in games],
        "games_won": sum(side in game.winners for game in games),
        "walkover": ("won" if match.winner == side else "lost") if match.is_walkover else None,
    }


def _person(person: Person | None, prefix: str = "") -> Row:
    user_id, name = (str(person.id), person.name) if person and person.id else (None, None)
    return {f"{prefix}user_id": user_id, f"{prefix}name": name}


def _moment(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(int(moment), UTC).isoformat()
