"""What one person, or the whole channel, may see of a table. Screens are pure functions of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.engine import Card, Cards, Game, Move, Phase, Play, View, parse_move
from bot.engine.cards import thirds_of
from bot.table import lobby, seats, turns
from bot.table.outcome import Participant, counts_as_ranked, participants
from bot.table.place import Kind, Occasion, Place
from bot.table.session import Ending, Motion, Person, Player, Presence, Session
from bot.table.setup import Setup
from bot.table.spots import Spots, spots

_NOWHERE = Place(0, 0)


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat, and who is in it."""

    person: Person | None = None
    computer: bool = False  # a computer plays it; with a person too, that person is away
    held: bool = False


@dataclass(frozen=True, slots=True)
class Handover:
    """A seat changed hands during this deal."""

    seat: int
    cards: int  # that it had played by then
    went: Chair
    came: Chair


@dataclass(frozen=True, slots=True)
class Question:
    """Something that waits for the table's consent."""

    number: int
    motion: Motion
    by: Person
    seat: int | None
    needs_everyone: bool
    expires_at: float
    waiting_seats: tuple[int, ...]  # of the people who have yet to answer


class Counted(NamedTuple):
    """What a deal that is over gave each side."""

    points: tuple[int, ...] | None  # from its tricks; None if it was thrown in, or the game ended first
    declared: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    """A table as one viewer may see it. Its times are Unix times."""

    id: str
    setup: Setup
    chairs: tuple[Chair, ...]
    seat: int | None  # the viewer's
    view: View | None  # None in the lobby
    ending: Ending | None
    is_paused: bool
    deadline: float | None  # of the move; in a lobby, when the viewer loses their seat unless they tap
    held_until: float
    questions: tuple[Question, ...]
    commitment: str
    cuts: tuple[tuple[str | None, str], ...]  # who, if they are still known, and their word

    place: Place = _NOWHERE
    language: str = "en"  # of public messages
    occasion: Occasion = field(default_factory=Occasion)
    ranked: bool = False
    assisted: bool = False
    has_free_seat: bool = False  # in the lobby: somebody could still join
    setup_changed: tuple[str | None, float] | None = None  # by whom, if they are still seated, and when
    is_rematch: bool = False  # which cannot start while seats are held

    taken: tuple[int, ...] | None = None  # thirds in each side's tricks; None while a purist table is playing
    late_cards: frozenset[Card] = frozenset()  # played by the computer for people whose time has just run out
    open_hands: tuple[Cards, ...] = ()  # as dealt, once the deal is over and nobody has yet to play them
    results: tuple[Participant, ...] = ()  # once the table has closed
    handovers: tuple[Handover, ...] = ()

    # The viewer's own. The last three last until they move again.
    spots: Spots = ()
    may_deal_on: bool = False  # without waiting out the count
    has_hints: bool = False
    may_undo: bool = False
    previous: View | None = None  # the deal before this one
    timed_out: Move | None = None  # what the computer did when their time ran out
    was_refused: Motion | None = None

    # For the channel.
    counted: tuple[Counted, ...] = ()  # the deals that are over, from the first
    draw: tuple[tuple[Chair, Cards], ...] = ()  # each seat as it was at Start, with the cards that it drew
    first_dealer: int = 0

    @classmethod
    def of(
        cls,
        session: Session,
        user_id: int | None,
        deal: int | None,
        deadline: float | None,
        on_calendar: Callable[[float], float] = float,
    ) -> Scene:
        player = session.player(user_id) if user_id else None
        player = player if player and player.holds_seat else None
        names = {each.id: each.name for each in session.players}
        changed = session.setup_changed
        return cls(
            id=session.id,
            setup=session.setup,
            chairs=tuple(_chair(session, place, deal) for place in range(session.setup.seats)),
            seat=player.seat if player else None,
            view=None,
            ending=session.ending,
            is_paused=session.is_paused,
            deadline=deadline and on_calendar(deadline),
            held_until=session.held_until and on_calendar(session.held_until),
            questions=tuple(
                Question(
                    each.number,
                    each.motion,
                    each.by,
                    each.seat,
                    seats.needs_everyone(session, each),
                    on_calendar(each.expires_at),
                    tuple(voter.seat for voter in seats.yet_to_answer(session, each)),
                )
                for each in session.proposals
            ),
            commitment=session.shuffle.commitment,
            cuts=tuple(zip(map(names.get, session.cutters), session.shuffle.cuts, strict=True)),
            place=session.place,
            language=session.language,
            occasion=session.occasion,
            ranked=counts_as_ranked(session) if session.ending else session.ranked,
            assisted=session.assisted,
            has_free_seat=session.in_lobby and bool(lobby.open_seats(session)),
            setup_changed=(names.get(changed[0]), on_calendar(changed[1])) if changed else None,
            is_rematch=session.rematch_of is not None and not session.invited,
            was_refused=player.was_refused if player else Motion.TAKE_SEAT if user_id in session.turned_away else None,
            draw=_draw(session) if user_id is None and deal is None else (),
        )._with_cards(session, player, deal)

    @property
    def people(self) -> int:
        return sum(chair.person is not None for chair in self.chairs)

    @property
    def help_costs_the_bottle(self) -> bool:
        """Whether a win would pay a bottle now, and none after Hint or Undo."""
        return self.occasion.kind is Kind.SOLO and not (self.setup.rules.deals or self.assisted)

    def _with_cards(self, session: Session, player: Player | None, deal: int | None) -> Scene:
        game = session.game
        if game is None:
            return self
        view = game.view(self.seat, deal)
        is_over = view.phase is Phase.OVER
        is_veiled = session.setup.purist and not is_over
        missed = (each.timed_out for each in session.seated if each.timed_out)
        late = (parse_move(move) for number, move in missed if number == view.deal)
        is_waiting = player is not None and view.deal > 1 and not game.deals[view.deal - 1].has_moved(player.seat)
        return replace(
            self,
            view=_last_trick_only(view) if is_veiled else view,
            taken=None if is_veiled else _thirds_taken(view),
            late_cards=frozenset(move.card for move in late if isinstance(move, Play)),
            open_hands=game.deals[view.deal - 1].dealt if is_over and not session.occasion.sealed else (),
            results=participants(session) if session.ending else (),
            handovers=tuple(
                Handover(each.seat, each.cards, _held_by(session, each.went), _held_by(session, each.came))
                for each in session.seat_changes
                if each.deal == view.deal
            ),
            counted=() if player else counted(game),
            spots=spots(game.deals[view.deal - 1], player.seat) if player else (),
            may_deal_on=turns.may_deal_on(session),
            has_hints=turns.may_hint(session),
            may_undo=player is not None and turns.may_undo(session, player.seat),
            previous=game.view(self.seat, view.deal - 1) if is_waiting else None,
            timed_out=parse_move(player.timed_out[1]) if player and player.timed_out else None,
            first_dealer=game.first_dealer,
        )


def counted(game: Game) -> tuple[Counted, ...]:
    return tuple(
        Counted(deal.settlement.points if deal.settlement and deal.tricks else None, game.declared(deal))
        for deal in game.deals
        if deal.phase is Phase.OVER
    )


def _last_trick_only(view: View) -> View:
    kept = view.tricks[-1:]
    # In the game for two, both draw after each trick for as long as there is a stock.
    drawn = view.drawn[view.seats * (len(view.tricks) - len(kept)) :]
    return replace(view, tricks=kept, earlier_tricks=len(view.tricks) - len(kept), drawn=drawn)


def _thirds_taken(view: View) -> tuple[int, ...]:
    taken = [0] * len(view.sides)
    for trick in view.tricks:
        taken[view.side_of(trick.winner)] += thirds_of(trick.cards)
    return tuple(taken)


def _draw(session: Session) -> tuple[tuple[Chair, Cards], ...]:
    if session.places is None:
        return ()
    draw = session.shuffle.draw(session.setup.seats)
    first = {player.seat: Chair(player.person) for player in session.players if player.from_start}
    return tuple((first.get(seat, Chair(computer=True)), draw[place]) for seat, place in enumerate(session.places))


def _held_by(session: Session, user_id: int | None) -> Chair:
    """Somebody who has erased their data has a blank name."""
    if user_id is None:
        return Chair(computer=True)
    player = session.player(user_id)
    return Chair(player.person if player else Person(user_id, ""))


def _chair(session: Session, seat: int, deal: int | None) -> Chair:
    """As it is now, or as it was when a deal ended."""
    if deal and (later := next((c for c in session.seat_changes if c.seat == seat and c.deal > deal), None)):
        return _held_by(session, later.went)
    if holder := session.holder(seat):
        return Chair(holder.person, computer=holder.presence is Presence.AWAY)
    if hold := next((hold for hold in session.held if hold.seat == seat), None):
        return Chair(hold.person, held=True)
    return Chair(computer=session.game is not None or seat in session.computers)
