"""A closed game, as it is handed to the cellar and to a tournament: who is credited with what."""

from __future__ import annotations

from dataclasses import dataclass, field

from bot.engine import Game, Record
from bot.table.place import Occasion, Venue
from bot.table.session import MISSES_BEFORE_AWAY, Ending, Player, Presence, Session
from bot.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Participant:
    """A person who saw a hand. Several may have sat in one seat, and at most one of them is `credited`."""

    user_id: int
    name: str
    seat: int
    credited: bool  # played most of the seat's cards
    forfeited: bool  # had left, or had run out of time and was away at the finish
    won: bool | None  # None: no result for this person
    cards_played: int = field(default=0, compare=False)
    cards_due: int = field(default=0, compare=False)  # all that the seat played


@dataclass(frozen=True, slots=True)
class Outcome:
    """A game that has just closed."""

    game_id: str
    guild_id: int
    channel_id: int
    ended_at: float
    ending: Ending
    setup: Setup
    ranked: bool
    record: Record  # without names
    participants: tuple[Participant, ...]
    venue: Venue = Venue.CHANNEL
    occasion: Occasion = field(default_factory=Occasion)
    assisted: bool = False  # a game alone, with Hint or Undo

    @classmethod
    def of(cls, session: Session, now: float) -> Outcome:
        assert session.ending is not None
        return cls(
            game_id=session.id,
            guild_id=session.guild_id,
            channel_id=session.channel_id,
            ended_at=now,
            ending=session.ending,
            setup=session.setup,
            ranked=counts_as_ranked(session),
            record=session.record(),
            participants=participants(session),
            venue=session.venue,
            occasion=session.occasion,
            assisted=session.assisted,
        )


def counts_as_ranked(session: Session) -> bool:
    """Every side had a person at Start, and each of them had their chance to play."""
    game = session.game
    return session.ranked and not (game and any(_is_excused(session, game, player) for player in session.players))


def participants(session: Session) -> tuple[Participant, ...]:
    assert session.game is not None
    return tuple(_participant(session, session.game, player) for player in session.players)


def _is_credited(session: Session, game: Game, player: Player) -> bool:
    in_seat = [other for other in session.players if other.seat == player.seat]
    by_computer = game.cards_played(player.seat) - sum(other.cards_played for other in in_seat)
    return player is max(in_seat, key=lambda other: other.cards_played) and player.cards_played >= by_computer


def _is_excused(session: Session, game: Game, player: Player) -> bool:
    """They were dealt in and never played, or the others gave their seat away while they may have been asleep."""
    if player.from_start and player.cards_played == 0:
        # Unless a claim ended the game before it came to them.
        return game.deals[-1].called_out is None or game.cards_played(player.seat) > 0
    if player.presence is Presence.HERE:
        return player.was_handed_over and not _is_credited(session, game, player)
    return player.presence is not Presence.LEFT and player.missed_in_a_row < MISSES_BEFORE_AWAY


def _participant(session: Session, game: Game, player: Player) -> Participant:
    credited, excused = _is_credited(session, game, player), _is_excused(session, game, player)
    forfeited = player.presence is not Presence.HERE and not excused
    won: bool | None
    if game.result is None:
        # Whoever walked out on people has lost, even if they did not care to finish against the computer.
        won = False if session.ranked and forfeited and player.presence is Presence.LEFT else None
    elif forfeited:
        won = False
    elif player.seat in game.result.winners:
        won = credited or None
    else:
        # Letting the computer play most of a lost game does not shed the loss.
        won = False if (credited or player.from_start) and not excused else None
    cards = (player.cards_played, game.cards_played(player.seat))
    return Participant(player.id, player.name, player.seat, credited, forfeited, won, *cards)
