"""Everything that is stored about one table. Sessions are immutable, like games."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from bot.engine import Game, Record, Shuffle
from bot.table import refusals
from bot.table.place import Kind, Occasion, Place, Venue
from bot.table.setup import Partners, Setup
from bot.text.refusal import Refusal

MISSES_BEFORE_AWAY = 2


class Presence(StrEnum):
    """Whether a player is at the table."""

    HERE = "here"
    AWAY = "away"  # the computer keeps the seat until they tap
    LEFT = "left"
    REPLACED = "replaced"  # was away, and somebody else has the seat now


class Ending(StrEnum):
    """Why a table closed."""

    PLAYED = "played"
    ENDED = "ended"  # by consent, or by a moderator
    ABANDONED = "abandoned"
    LOST_CHANNEL = "lost_channel"


class Motion(StrEnum):
    """What the table can be asked to agree to."""

    END = "end"
    HAND_OVER = "hand_over"
    TAKE_SEAT = "take_seat"


@dataclass(frozen=True, slots=True)
class Person:
    """A user, by the name that they have here."""

    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Player:
    """A person in a seat."""

    id: int
    name: str
    seat: int
    presence: Presence = Presence.HERE
    from_start: bool = True
    cards_played: int = 0
    missed_in_a_row: int = 0
    timed_out: tuple[int, str] | None = None  # the deal, and the move that the computer made, until they move again
    was_refused: Motion | None = None  # likewise
    was_handed_over: bool = False

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)

    @property
    def holds_seat(self) -> bool:
        return self.presence in (Presence.HERE, Presence.AWAY)


@dataclass(frozen=True, slots=True)
class Proposal:
    """A motion that waits for consent."""

    number: int
    motion: Motion
    by: Person
    seat: int | None
    expires_at: float
    agreed: frozenset[int] = frozenset()
    forfeits: bool = False  # of a hand-over: the seat has been idle for so long that it counts as given up


@dataclass(frozen=True, slots=True)
class SeatChange:
    """A seat passed from one holder to another in mid-game. Each is a user's id, or None for a computer."""

    seat: int
    deal: int
    cards: int  # that the seat had played in that deal
    went: int | None
    came: int | None


@dataclass(frozen=True, slots=True)
class Session:
    """One table: its place, its people and its game. Its times are running time."""

    id: str
    guild_id: int
    channel_id: int
    language: str
    setup: Setup
    shuffle: Shuffle
    players: tuple[Player, ...] = ()  # once the game has begun, everyone who has seen a hand
    computers: frozenset[int] = frozenset()  # seats given to computers in the lobby
    cutters: tuple[int, ...] = ()  # who said each of the shuffle's cuts
    rematch_of: str | None = None
    held: tuple[Player, ...] = ()
    held_until: float = 0
    invitations: int = 0  # how many times people have been invited
    setup_changed: tuple[int, float] | None = None  # in the lobby: by whom, and when
    places: tuple[int, ...] | None = None  # for each seat, its place in the lobby
    ranked: bool = False
    proposals: tuple[Proposal, ...] = ()
    proposals_made: int = 0
    turned_away: frozenset[int] = frozenset()
    no_latecomers: bool = False
    seat_changes: tuple[SeatChange, ...] = ()
    ending: Ending | None = None
    # Rebuilt from the move log, and never stored with the rest.
    game: Annotated[Game | None, GetPydanticSchema(lambda *_: core_schema.any_schema())] = None
    venue: Venue = Venue.CHANNEL
    occasion: Occasion = field(default_factory=Occasion)
    assisted: bool = False  # by Hint or Undo, in a game alone
    waited: tuple[int, ...] = ()  # who had been waiting in the lobby when somebody else pressed Start
    turn_message: tuple[int, bool] | None = None  # the move of the last DM about a turn, and whether it arrived

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.venue)

    @property
    def is_alone(self) -> bool:
        """Whether one person has had the table to themselves, with nobody waiting for it to finish."""
        return len(self.players) == 1 and not self.occasion.must_finish

    @property
    def in_lobby(self) -> bool:
        return self.game is None and self.ending is None

    @property
    def invited(self) -> tuple[Player, ...]:
        """Those who have yet to answer an invitation. They cannot hold up Start, as a quick rematch's players do."""
        return () if self.rematch_of and not self.setup.clock.is_slow else self.held

    @property
    def moves_made(self) -> int:
        return sum(len(deal.moves) for deal in self.game.deals) if self.game else 0

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.presence is Presence.HERE)

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.holds_seat)

    @property
    def is_paused(self) -> bool:
        return self.game is not None and self.ending is None and not self.present and not self.occasion.must_finish

    @property
    def awaits_unsealing(self) -> bool:
        """Whether it is closed, and is kept until the other tables of a duplicate round are."""
        return self.ending is not None and self.occasion.sealed and self.occasion.must_finish

    @property
    def on_turn(self) -> Player | None:
        """The person whom the game is waiting for."""
        turn = self.game.turn if self.game and self.ending is None else None
        return next((player for player in self.present if player.seat == turn), None)

    def player(self, user_id: int) -> Player | None:
        return next((player for player in self.players if player.id == user_id), None)

    def holder(self, seat: int) -> Player | None:
        return next((player for player in self.seated if player.seat == seat), None)

    def require_open(self) -> None:
        if self.ending is not None:
            raise Refusal(refusals.CLOSED)

    def require_seated(self, user_id: int) -> Player:
        self.require_open()
        player = self.player(user_id)
        if player is None or not player.holds_seat:
            raise Refusal(refusals.NOT_SEATED)
        return player

    def require_game(self) -> Game:
        self.require_open()
        if self.game is None:
            raise Refusal(refusals.NOT_STARTED)
        return self.game

    def with_player(self, player: Player) -> Session:
        players = tuple(player if other.id == player.id else other for other in self.players)
        return replace(self, players=players if self.player(player.id) else (*players, player))

    def closed(self, ending: Ending) -> Session:
        return self if self.ending else replace(self, ending=ending, proposals=(), held=())

    def record(self) -> Record:
        """The game with the shuffle's secret, which is why only a closed table gives it."""
        assert self.game is not None
        assert self.ending is not None
        # A position that is tried again has another game's packs.
        shuffle = None if self.occasion.kind is Kind.PRACTICE else self.shuffle
        return Record(self.game, shuffle, self.places, self.setup.partners is Partners.CHOICE)
