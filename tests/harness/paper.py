"""Tournaments on paper: their pure rules, with the scores written in."""

from bot.table import Person
from bot.tournament import entry, rounds, rulings
from bot.tournament.entry import Field
from bot.tournament.standings import standings
from bot.tournament.state import Played, Ruling, Tournament
from bot.tournament.terms import DAY, Terms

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
    return rounds.advance(entry.start(tournament, Field(ratings)), 0, 0)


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
