"""Everything that is stored about one table. Sessions are immutable, like games."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from bot.engine import Game, Record, Shuffle
from bot.refusal import Refusal
from bot.table.setup import Partners, Setup
from bot.translations import N_


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # the computer keeps the seat until they tap
    LEFT = "left"
    REPLACED = "replaced"  # was away, and somebody else has the seat now


class Ending(StrEnum):
    PLAYED = "played"
    ENDED = "ended"  # by consent, or by a moderator
    ABANDONED = "abandoned"
    LOST_CHANNEL = "lost_channel"


class Motion(StrEnum):
    END = "end"
    HAND_OVER = "hand_over"
    TAKE_SEAT = "take_seat"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    seat: int
    presence: Presence = Presence.HERE
    from_start: bool = True
    cards_played: int = 0
    missed_in_a_row: int = 0

    @property
    def holds_seat(self) -> bool:
        return self.presence in (Presence.HERE, Presence.AWAY)


@dataclass(frozen=True, slots=True)
class Proposal:
    number: int
    motion: Motion
    by: Person
    seat: int | None
    expires_at: float
    agreed: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Session:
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
    places: tuple[int, ...] | None = None  # for each seat, its place in the lobby
    ranked: bool = False
    proposals: tuple[Proposal, ...] = ()
    proposals_made: int = 0
    turned_away: frozenset[int] = frozenset()
    no_latecomers: bool = False
    ending: Ending | None = None
    # Rebuilt from the move log, and never stored with the rest.
    game: Annotated[Game | None, GetPydanticSchema(lambda *_: core_schema.any_schema())] = None

    @property
    def in_lobby(self) -> bool:
        return self.game is None and self.ending is None

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.presence is Presence.HERE)

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.holds_seat)

    @property
    def is_paused(self) -> bool:
        return self.game is not None and self.ending is None and not self.present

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
            raise table_closed()

    def require_seated(self, user_id: int) -> Player:
        self.require_open()
        player = self.player(user_id)
        if player is None or not player.holds_seat:
            raise NotSeated
        return player

    def require_game(self) -> Game:
        self.require_open()
        if self.game is None:
            raise Refusal(N_("The game has not started yet, so press Start in the lobby first."))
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
        return Record(self.game, self.shuffle, self.places, self.setup.partners is Partners.CHOICE)


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("You are not seated at this table, but you can join when a seat is free."))


def table_closed() -> Refusal:
    return Refusal(N_("That table is closed, so open another with `/tressette new`."))
