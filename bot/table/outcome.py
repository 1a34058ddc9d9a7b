"""A closed game, as it is handed to the cellar: who is credited with what."""

from __future__ import annotations

from dataclasses import dataclass

from bot.engine import Game, Record
from bot.table.session import Ending, Player, Presence, Session
from bot.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Participant:
    """A person who saw a hand. Several may have sat in one seat, and at most one of them is `credited`."""

    user_id: int
    name: str
    seat: int
    credited: bool  # played most of the seat's cards
    forfeited: bool  # had left, or was away at the finish
    won: bool | None  # None: no result for this person


@dataclass(frozen=True, slots=True)
class Outcome:
    game_id: str
    guild_id: int
    channel_id: int
    ended_at: float
    ending: Ending
    setup: Setup
    ranked: bool  # every side had a person at Start
    record: Record  # without names
    participants: tuple[Participant, ...]

    @classmethod
    def of(cls, session: Session, now: float) -> Outcome:
        assert session.ending is not None
        where = (session.id, session.guild_id, session.channel_id)
        return cls(*where, now, session.ending, session.setup, session.ranked, session.record(), participants(session))


def participants(session: Session) -> tuple[Participant, ...]:
    assert session.game is not None
    return tuple(_participant(session, session.game, player) for player in session.players)


def _participant(session: Session, game: Game, player: Player) -> Participant:
    in_seat = [other for other in session.players if other.seat == player.seat]
    tricks = [trick for deal in game.deals for trick in (*deal.tricks, deal.trick)]
    played = sum(seat == player.seat for trick in tricks for seat, _ in trick.plays())
    by_computer = played - sum(other.cards_played for other in in_seat)
    credited = player is max(in_seat, key=lambda other: other.cards_played) and player.cards_played >= by_computer
    forfeited = player.presence is not Presence.HERE
    won: bool | None
    if game.result is None:
        # Whoever walked out on people has lost, even if they did not care to finish against the computer.
        won = False if session.ranked and player.presence is Presence.LEFT else None
    elif forfeited:
        won = False
    elif player.seat in game.result.winners:
        won = credited or None
    else:
        # Letting the computer play most of a lost game does not shed the loss.
        won = False if credited or player.from_start else None
    return Participant(player.id, player.name, player.seat, credited, forfeited, won)
