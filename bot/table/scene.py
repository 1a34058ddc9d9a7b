"""What one person, or the whole channel, may see of a table. Screens are pure functions of it."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine import Cards, View
from bot.table import seats
from bot.table.session import Ending, Motion, Person, Player, Presence, Session
from bot.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Chair:
    person: Person | None = None
    computer: bool = False  # a computer plays it; with a person too, that person is away
    held: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    number: int
    motion: Motion
    by: Person
    seat: int | None
    waiting_for: tuple[str, ...]
    needs_everyone: bool
    expires_at: float


@dataclass(frozen=True, slots=True)
class Scene:
    id: str
    setup: Setup
    chairs: tuple[Chair, ...]
    seat: int | None  # the viewer's
    view: View | None  # None in the lobby
    ending: Ending | None
    is_paused: bool
    deadline: float | None
    held_until: float
    questions: tuple[Question, ...]
    commitment: str
    cuts: tuple[tuple[str | None, str], ...]  # who, if they are still known, and their word

    @classmethod
    def of(cls, session: Session, user_id: int | None, deal: int | None, deadline: float | None) -> Scene:
        player = session.player(user_id) if user_id else None
        seat = player.seat if player and player.holds_seat else None
        names = {each.id: each.name for each in session.players}
        return cls(
            id=session.id,
            setup=session.setup,
            chairs=tuple(_chair(session, place) for place in range(session.setup.seats)),
            seat=seat,
            view=session.game.view(seat, deal) if session.game else None,
            ending=session.ending,
            is_paused=session.is_paused,
            deadline=deadline,
            held_until=session.held_until,
            questions=tuple(
                Question(
                    each.number,
                    each.motion,
                    each.by,
                    each.seat,
                    tuple(voter.name for voter in seats.waiting_for(session, each)),
                    seats.needs_everyone(session, each),
                    each.expires_at,
                )
                for each in session.proposals
            ),
            commitment=session.shuffle.commitment,
            cuts=tuple(zip(map(names.get, session.cutters), session.shuffle.cuts, strict=True)),
        )

    @property
    def people(self) -> int:
        return sum(chair.person is not None for chair in self.chairs)


def draw_of(session: Session) -> tuple[tuple[Chair, Cards], ...]:
    """Each seat as it was at Start, with the cards that it drew."""
    draw = session.shuffle.draw(session.setup.seats)
    first = {player.seat: Chair(_person(player)) for player in session.players if player.from_start}
    return tuple(
        (first.get(seat, Chair(computer=True)), draw[place]) for seat, place in enumerate(session.places or ())
    )


def _chair(session: Session, seat: int) -> Chair:
    if holder := session.holder(seat):
        return Chair(_person(holder), computer=holder.presence is Presence.AWAY)
    if hold := next((hold for hold in session.held if hold.seat == seat), None):
        return Chair(_person(hold), held=True)
    return Chair(computer=session.game is not None or seat in session.computers)


def _person(player: Player) -> Person:
    return Person(player.id, player.name)
