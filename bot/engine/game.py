"""A whole game: deals, the score and the result. Every change returns a new game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.engine.cards import PACK, Cards
from bot.engine.deal import Deal, Phase
from bot.engine.errors import CardNotHeld, FalseSignal, IllegalMove, InvalidRules, MustFollowSuit, SignalNotAllowed
from bot.engine.games import variant_named
from bot.engine.moves import Bid, Call, CallOut, Discard, Give, Move, Play, Trumps
from bot.engine.rules import Rules
from bot.engine.tricks import Sides
from bot.engine.variant import Result, Variant
from bot.engine.view import View

RECENT_DEALS = 4
_DUE_IN_PHASE = {
    Phase.BID: ("bid", Bid),
    Phase.CALL: ("call a card", Call),
    Phase.GIVE: ("give a card", Give),
    Phase.DISCARD: ("discard", Discard),
    Phase.TRUMPS: ("name trumps", Trumps),
    Phase.PLAY: ("play a card", (Play, CallOut)),
}


@dataclass(frozen=True, slots=True)
class Game:
    """A game, finished or not, with nothing hidden."""

    variant: Variant
    seats: int
    first_dealer: int
    rules: Rules
    deals: tuple[Deal, ...] = ()
    result: Result | None = None
    first_deal: int = 1  # more, in a game that plays one deal of another again

    @classmethod
    def new(cls, name: str = "tressette", seats: int = 4, dealer: int = 0, rules: Rules | None = None) -> Game:
        """A game with no cards dealt yet."""
        variant = variant_named(name)
        if seats not in variant.seat_counts:
            raise InvalidRules(f"seats: {name} is for {' or '.join(map(str, sorted(variant.seat_counts)))} players")
        if dealer not in range(seats):
            raise InvalidRules(f"dealer: must be a seat from 0 to {seats - 1}")
        return cls(variant, seats, dealer, variant.in_force(rules or variant.usual_rules))

    @property
    def sides(self) -> Sides:
        return self.variant.sides(self.seats)

    @property
    def turn(self) -> int | None:
        """The seat to move; None between deals and after the end."""
        return self.deals[-1].turn if self.deals and self.deals[-1].phase is not Phase.OVER else None

    @property
    def needs_deal(self) -> bool:
        return self.result is None and self.turn is None

    @property
    def score(self) -> tuple[int, ...]:
        return self._score_of(self.deals)

    def declared(self, deal: Deal) -> tuple[int, ...]:
        """Each side's points from declarations in one deal."""
        return tuple(sum(each.points for each in deal.declarations if each.seat in side) for side in self.sides)

    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.turn is None else self.variant.legal_moves(self.deals[-1], self.rules)

    def deal(self, pack: Cards) -> Game:
        """Begin the next deal with a shuffled pack, top card first."""
        if not self.needs_deal:
            raise IllegalMove("the game is over" if self.result else "the deal before it is not finished")
        if len(pack) != len(PACK):
            raise IllegalMove(f"the pack has {len(pack)} cards, not {len(PACK)}")
        if len(set(pack)) != len(PACK):
            raise IllegalMove(f"the pack has {next(card for card in pack if pack.count(card) > 1)} twice")
        return replace(self, deals=(*self.deals, self._next_deal(self.deals, pack)))

    def as_dealt(self, packs: Iterable[Cards]) -> Deal:
        """The last of the deals that this game would make from these packs, before any move. No play changes it."""
        deals: tuple[Deal, ...] = ()
        for pack in packs:
            deals += (self._next_deal(deals, pack),)
        return deals[-1]

    def one_deal_again(self, deal_number: int) -> Game:
        """A game of one deal, which opens just as this game's deal of that number did."""
        deal, rules = self.deals[deal_number - 1], replace(self.rules, deals=1)
        game = Game.new(self.variant.name, self.seats, deal.dealer, rules)
        first_deal = self.first_deal + deal_number - 1
        opened = game.deal(deal.pack)
        later = replace(game, first_deal=first_deal).deal(deal.pack)
        return opened if opened.deals == later.deals else later

    def keep_silent(self, seat: int, silent: bool = True) -> Game:
        """Choose whether a seat declares. The choice is open until the first trick ends."""
        if self.turn is None or self.deals[-1].tricks:
            raise IllegalMove("declarations are made when the first trick ends")
        if not self.variant.may_keep_silent:
            return self
        deal = self.deals[-1]
        return self._with(replace(deal, silent=deal.silent | {seat} if silent else deal.silent - {seat}))

    def apply(self, move: Move) -> Game:
        """Make a move for the seat on turn, or raise an `IllegalMove`."""
        if move not in self.legal_moves():
            raise self._refusal(move)
        before = self.deals[-1]
        deal = self.variant.apply(replace(before, moves=(*before.moves, move)), move)
        if deal.tricks and not before.tricks and self.rules.declarations:
            speaking = [seat for seat in range(self.seats) if seat not in deal.silent]
            deal = replace(deal, declarations=tuple(c for s in speaking for c in self.variant.combinations(deal, s)))
        elif deal.is_played_out:
            deal = replace(deal, settlement=self.variant.settle(deal, self.rules))
        elif deal.settlement is None and deal.called_out is None:
            return self._with(deal)
        deals = (*self.deals[:-1], deal)
        result = self.variant.result(deals, self._score_of(deals), self.rules)
        if result or deal.settlement:
            deal = replace(deal, phase=Phase.OVER)
        return replace(self._with(deal), result=result)

    def history(self, deal_number: int) -> Iterator[tuple[Game, Move]]:
        """Each move of a deal, counted from 1, with the game as it stood before it."""
        deal = self.deals[deal_number - 1]
        game = replace(self, deals=self.deals[: deal_number - 1], result=None).deal(deal.pack)
        game = game._with(replace(game.deals[-1], silent=deal.silent))
        for move in deal.moves:
            yield game, move
            game = game.apply(move)

    def cards_played(self, seat: int) -> int:
        return sum(deal.cards_played(seat) for deal in self.deals)

    def view(self, seat: int | None, deal_number: int | None = None) -> View:
        """What a seat, or with None a spectator, may know of this deal or an earlier one."""
        deals = self.deals[:deal_number]
        deal = deals[-1]
        turn = None if deal.phase is Phase.OVER else deal.turn
        public = View(
            variant=self.variant,
            rules=self.rules,
            sides=self.sides,
            score=self._score_of(deals),
            result=self.result if len(deals) == len(self.deals) else None,
            deal=len(deals),
            deals_played=sum(earlier.is_played_out for earlier in deals[:-1]),
            dealer=deal.dealer,
            phase=deal.phase,
            turn=turn,
            hand_sizes=tuple(map(len, deal.hands)),
            stock_size=len(deal.stock),
            discard_count=len(deal.discards),
            tricks=deal.tricks,
            trick=deal.trick,
            declarations=deal.declarations,
            drawn=deal.drawn,
            auction=deal.auction,
            namer=deal.namer,
            namers_card=deal.namers_card,
            called_out=deal.called_out,
            settlement=deal.settlement,
        )
        if seat is None:
            return public
        may_declare = self.rules.declarations and not deal.tricks and turn is not None
        return replace(
            public,
            seat=seat,
            hand=deal.hands[seat],
            legal_moves=self.legal_moves() if turn == seat else (),
            discards=tuple(card for owner, card in deal.discards if owner == seat),
            combinations=self.variant.combinations(deal, seat) if may_declare else (),
            silent=seat in deal.silent,
            recent_deals=tuple(each.tricks for each in deals[-RECENT_DEALS - 1 : -1]) if turn == seat else (),
        )

    def _next_deal(self, earlier: tuple[Deal, ...], pack: Cards) -> Deal:
        dealer = self.variant.next_dealer(earlier[-1]) if earlier else self.first_dealer
        return self.variant.deal(pack, self.seats, dealer, self.first_deal + len(earlier))

    def _with(self, deal: Deal) -> Game:
        return replace(self, deals=(*self.deals[:-1], deal))

    def _score_of(self, deals: tuple[Deal, ...]) -> tuple[int, ...]:
        gains = [self.declared(deal) for deal in deals if deal.declarations]
        gains += [deal.settlement.points for deal in deals if deal.settlement]
        return tuple(sum(gain[side] for gain in gains) for side in range(len(self.sides)))

    def _refusal(self, move: Move) -> IllegalMove:
        """Name the reason why a move is not among the legal ones."""
        if self.turn is None:
            return IllegalMove("the game is over" if self.result else "the deal is over")
        deal = self.deals[-1]
        duty, kind = _DUE_IN_PHASE[deal.phase]
        if not isinstance(move, kind):  # type: ignore[arg-type]
            return IllegalMove(f"seat {deal.turn} must {duty}")
        match move:
            case Bid():
                return IllegalMove(f"{move} is not higher than the last bid")
            case Call(card):
                return IllegalMove(f"seat {deal.turn} holds {card} and cannot call it")
            case CallOut():
                return IllegalMove("only the player on lead may call out" if self.rules.call_out else "call_out is off")
            case Play() if move.card in deal.hand:
                return self._refusal_of_play(deal, move)
        assert not isinstance(move, Trumps)  # any suit may be named
        return CardNotHeld(f"seat {deal.turn} does not hold {move.card}")

    def _refusal_of_play(self, deal: Deal, play: Play) -> IllegalMove:
        led = deal.trick.led
        if led is not None and play.card not in deal.trick.playable(deal.hand):
            return MustFollowSuit(f"seat {deal.turn} must follow {led.name.lower()}")
        if not self.rules.signals:
            return SignalNotAllowed("this game has no signals")
        if led is not None:
            return SignalNotAllowed(f"seat {deal.turn} is not on lead and may not signal")
        return FalseSignal(f"{play.signal} is not true of seat {deal.turn}'s hand")
