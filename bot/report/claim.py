"""Who is said to have beaten whom, and whether a game can end like that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import VARIANTS, Win
from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.text.words import win_name


@dataclass(frozen=True, slots=True)
class Claim:
    """The result of a game. A player who is not in the server is left out, so a side may be short."""

    game: str
    winners: tuple[Person, ...]
    losers: tuple[Person, ...]
    win: Win = Win.GAME

    @classmethod
    def checked(
        cls, winners: Sequence[Person], losers: Sequence[Person], game: str | None = None, win: Win = Win.GAME
    ) -> Claim:
        """With no `game`, two people have played due, and more have played Tressette."""
        people = [*winners, *losers]
        game = game or ("due" if len(people) == VARIANTS["due"].seat_counts[0] else "tressette")
        if {each.id for each in winners} & {each.id for each in losers}:
            raise Refusal(N_("The same person is on both sides, so name each player once."))
        if len({each.id for each in people}) < len(people):
            raise Refusal(N_("Somebody is named twice, so name each player once."))
        if len(people) > (most := max(VARIANTS[game].seat_counts)):
            raise Refusal(
                N_("`{game}` is for {count} players, so name fewer or choose another game."), game=game, count=most
            )
        if win not in wins_of(game):
            raise Refusal(N_("`{game}` has no {win}, so choose another win or game."), game=game, win=win_name(win))
        claim = cls(game, tuple(winners), tuple(losers), win)
        if len(claim.seating()) < len(people):
            raise Refusal(N_("`{game}` is played in pairs, so name at most two on each side."), game=game)
        return claim

    @property
    def people(self) -> tuple[Person, ...]:
        return self.winners + self.losers

    @property
    def seats(self) -> int:
        return min(count for count in VARIANTS[self.game].seat_counts if count >= len(self.people))

    @property
    def has_partners(self) -> bool:
        return len(VARIANTS[self.game].sides(self.seats)) < self.seats

    def seating(self) -> dict[int, Person]:
        """Each named player by seat, with partners opposite each other and the winners first."""
        if not self.has_partners:
            return dict(enumerate(self.people))
        sides = zip(VARIANTS[self.game].sides(self.seats), (self.winners, self.losers), strict=True)
        return {seat: person for seats, side in sides for seat, person in zip(seats, side, strict=False)}

    def winning_seats(self) -> tuple[int, ...]:
        return VARIANTS[self.game].sides(self.seats)[0] if self.has_partners else tuple(range(len(self.winners)))

    def sides(self) -> tuple[tuple[Person, ...], ...]:
        """Those who could win the next game together."""
        return (self.winners, self.losers) if self.has_partners else tuple((person,) for person in self.people)

    def won_by(self, side: int, win: Win) -> Claim:
        """The same players' next game."""
        winners = self.sides()[side]
        return Claim.checked(winners, [each for each in self.people if each not in winners], self.game, win)


def wins_of(game: str) -> tuple[Win, ...]:
    """The ways in which a game can be won. A cappottone needs a partner who takes no trick."""
    variant = VARIANTS[game]
    if "special_wins" not in variant.rule_keys:
        return (Win.GAME,)
    seats = variant.seat_counts[0]
    return tuple(win for win in Win if win is not Win.CAPPOTTONE or len(variant.sides(seats)) < seats)
