"""Closed games for the cellar's tests, as a table would hand them over."""

from bot.engine import Record
from bot.table import Ending, Outcome, Participant, Person, Setup

SERVER, OTHER_SERVER = 900_000_000_000_000_001, 900_000_000_000_000_002
JANUARY = 1_800_000_000.0  # 15 January 2027
DAY = 24 * 3600
NAMES = ("Annalisa", "Bruno", "Carla", "Davor", "Elena", "Franjo", "Gianna", "Hrvoje")
PEOPLE = tuple(Person(123_456_789_012_345_000 + number, name) for number, name in enumerate(NAMES))
ANNA, BRUNO, CARLA, DAVOR, ELENA = PEOPLE[:5]


def outcome(game_id, game, seated, *, server=SERVER, at=JANUARY, left=(), extra=(), **setup):
    """`seated` has a person, or None for a computer, for each seat. `left` are the seats whose people walked out."""
    people = tuple(
        Participant(
            person.id,
            person.name,
            seat,
            credited=True,
            forfeited=seat in left,
            won=game.result and seat in game.result.winners and seat not in left,
        )
        for seat, person in enumerate(seated)
        if person
    )
    ranked = all(any(seated[seat] for seat in side) for side in game.sides)
    ending = Ending.PLAYED if game.result else Ending.ENDED
    chosen = Setup(game.variant.name, game.seats, game.rules, **setup)
    return Outcome(game_id, server, 1, at, ending, chosen, ranked, Record(game), (*people, *extra))


def winners_first(game, *people):
    """Seat people so that the first of them are the winners."""
    order = sorted(range(game.seats), key=lambda seat: seat not in game.result.winners)
    return [people[order.index(seat)] for seat in range(game.seats)]
