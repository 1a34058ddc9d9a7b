"""What can happen before the cards are dealt. Each function takes a session and returns the next."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from bot.engine import Game, Seating
from bot.engine.shuffle import as_cut
from bot.table import refusals
from bot.table.place import Place
from bot.table.session import Ending, Person, Player, Session
from bot.table.setup import Partners, Setup
from bot.text.refusal import Refusal

MAX_CUT_LENGTH = 32
HOLD_SECONDS = 60  # for a rematch
INVITATION_SECONDS, SLOW_INVITATION_SECONDS = 5 * 60, 12 * 60 * 60
TIME_TO_LEAVE = 10  # seconds


@dataclass(frozen=True, slots=True)
class NewLobby:
    """A lobby that somebody has asked for, and that `Tables.open` has yet to open. Seats are held for its guests."""

    place: Place
    language: str
    setup: Setup
    opener: Person
    guests: tuple[Person, ...] = ()

    def __post_init__(self) -> None:
        if any(guest.id == self.opener.id for guest in self.guests):
            raise Refusal(refusals.INVITED_SELF)
        if len(self.guests) >= self.setup.seats:
            raise Refusal(refusals.TOO_MANY_INVITED, game=self.setup.game, limit=self.setup.seats - 1)


def with_room_for(setup: Setup, people: int) -> Setup:
    """More seats, if these people need them and the game can have that many."""
    return replace(setup, seats=people) if people > setup.seats and people in setup.variant.seat_counts else setup


def invite(session: Session, user_id: int, guests: Sequence[Person], now: float) -> Session:
    """Hold a seat for each guest who has none: a free one, or else a computer's."""
    require_lobby(session, user_id)
    if any(guest.id == user_id for guest in guests):
        raise Refusal(refusals.INVITED_SELF)
    known, seats = {each.id for each in session.players + session.held}, open_seats(session)
    new = [guest for guest in guests if guest.id not in known]
    if len(new) > len(seats):
        raise Refusal(refusals.NO_SEAT_FOR_GUEST)
    if not new:
        return session
    held = tuple(Player(guest.id, guest.name, seat) for guest, seat in zip(new, seats, strict=False))
    return replace(
        session,
        held=session.held + held,
        held_until=now + (SLOW_INVITATION_SECONDS if session.setup.clock.is_slow else INVITATION_SECONDS),
        computers=session.computers - {guest.seat for guest in held},
        invitations=session.invitations + 1,
        rematch_of=None,  # with a new guest it is a game like any other
    )


def rematch(session: Session, game_id: str, players: Iterable[Player], now: float) -> Session:
    """Hold each player's old seat. Nobody is watching a slow game, so its players are invited."""
    session = replace(session, rematch_of=game_id, held=tuple(players), held_until=now + HOLD_SECONDS)
    if session.setup.clock.is_slow:
        return replace(session, held_until=now + SLOW_INVITATION_SECONDS, invitations=1)
    return session


def decline(session: Session, user_id: int) -> Session:
    session.require_open()
    if all(guest.id != user_id for guest in session.invited):
        raise Refusal(refusals.NOT_INVITED)
    return _release(session, user_id)


def join(session: Session, person: Person) -> Session:
    """Take a held seat, a free one or else a computer's. Joining twice changes nothing."""
    require_lobby(session)
    if session.player(person.id):
        return session
    seats = [hold.seat for hold in session.held if hold.id == person.id]
    seats += open_seats(session)
    if not seats:
        raise Refusal(refusals.FULL)
    return _sit(_release(session, person.id), Player(person.id, person.name, seats[0]))


def leave(session: Session, user_id: int) -> Session:
    """Give up a seat, or one that is being held. The last to leave closes the lobby."""
    require_lobby(session)
    if any(hold.id == user_id for hold in session.held):
        return _release(session, user_id)
    return unseat(session, [session.require_seated(user_id).id])


def unseat(session: Session, user_ids: Collection[int]) -> Session:
    session = replace(session, players=tuple(player for player in session.players if player.id not in user_ids))
    return session if session.players else session.closed(Ending.ABANDONED)


def add_computer(session: Session, user_id: int) -> Session:
    require_lobby(session, user_id)
    free = free_seats(session)
    if not free:
        raise Refusal(refusals.NO_SEAT_FOR_COMPUTER)
    return replace(session, computers=session.computers | {free[0]})


def change_setup(session: Session, user_id: int, setup: Setup, now: float) -> Session:
    """Play on other terms. With another number of seats, the people close up in the order in which they sat."""
    require_lobby(session, user_id)
    if setup == session.setup:
        return session
    taken = sorted(each.seat for each in session.players + session.held)
    if len(taken) > setup.seats:
        raise Refusal(refusals.TOO_FEW_SEATS, seats=setup.seats, people=len(taken))
    if setup.seats != session.setup.seats:
        players, held = (
            tuple(replace(each, seat=taken.index(each.seat)) for each in people)
            for people in (session.players, session.held)
        )
        session = replace(session, players=players, held=held, computers=frozenset())
    return replace(session, setup=setup, setup_changed=(user_id, now))


def require_time_to_leave(session: Session, user_id: int, now: float) -> None:
    """Nobody may change the rules and deal before the others can have seen it."""
    by, moment = session.setup_changed or (None, 0)
    if by == user_id and len(session.players) > 1 and now < moment + TIME_TO_LEAVE:
        raise Refusal(refusals.RULES_JUST_CHANGED, time=float(moment + TIME_TO_LEAVE))


def give_up_for_another(session: Session, user_id: int) -> Session:
    """Close a lobby whose people have been invited to another."""
    require_lobby(session, user_id)
    return unseat(session, [player.id for player in session.players])


def switch_sides(session: Session, user_id: int) -> Session:
    """Move to the other side: to a free seat, a computer's, or else in exchange with a person."""
    require_lobby(session, user_id)
    player = session.require_seated(user_id)
    held = {hold.seat for hold in session.held}
    across = [seat for seat in range(session.setup.seats) if seat % 2 != player.seat % 2 and seat not in held]
    if session.setup.partners is not Partners.CHOICE or not across:
        raise Refusal(refusals.CANNOT_SWITCH)
    onward = sorted(across, key=lambda seat: (seat - player.seat) % session.setup.seats)
    seat = min(onward, key=lambda seat: (session.holder(seat) is not None, seat in session.computers))
    if other := session.holder(seat):
        session = session.with_player(replace(other, seat=player.seat))
    elif seat in session.computers:
        session = replace(session, computers=session.computers | {player.seat})
    return _sit(session, replace(player, seat=seat))


def require_may_cut(session: Session, user_id: int) -> None:
    require_lobby(session, user_id)
    if user_id in session.cutters:
        raise Refusal(refusals.ALREADY_CUT)
    if len(session.cutters) >= 2 * session.setup.seats:
        raise Refusal(refusals.CUT_ENOUGH)


def cut(session: Session, user_id: int, word: str) -> Session:
    require_may_cut(session, user_id)
    shuffle = replace(session.shuffle, cuts=(*session.shuffle.cuts, checked_cut(word)))
    return replace(session, shuffle=shuffle, cutters=(*session.cutters, user_id))


def checked_cut(word: str) -> str:
    word = as_cut(word)
    if not 0 < len(word) <= MAX_CUT_LENGTH or not word.isprintable():
        raise Refusal(refusals.BAD_CUT, limit=MAX_CUT_LENGTH)
    return word


def start(session: Session, user_id: int, absent: Collection[int] = (), waited: Collection[int] = ()) -> Session:
    """Draw for seats and dealer. Computers play every seat that has no person, even one held for a guest."""
    require_lobby(session, user_id)
    if session.held and not session.invited:
        raise Refusal(refusals.SEATS_HELD, time=float(session.held_until))
    session, setup = unseat(session, set(absent) - {user_id}), session.setup
    seating = Seating.from_draw(session.shuffle.draw(setup.seats), keep_places=setup.partners is Partners.CHOICE)
    players = tuple(replace(player, seat=seating.places.index(player.seat)) for player in session.players)
    game = Game.new(setup.game, setup.seats, seating.dealer, setup.rules)
    waited = tuple(player.id for player in players if player.id in waited and player.id != user_id)
    return _begin(replace(session, places=seating.places, held=(), waited=waited), players, game)


def seat(session: Session, people: Sequence[Person | None], game: Game) -> Session:
    """Begin a game with no lobby and no draw."""
    if len(people) != game.seats:
        raise ValueError(f"{len(people)} seats were given for a game of {game.seats}")
    return _begin(session, tuple(Player(each.id, each.name, at) for at, each in enumerate(people) if each), game)


def _begin(session: Session, players: tuple[Player, ...], game: Game) -> Session:
    ranked = all(any(player.seat in side for player in players) for side in game.sides)
    return replace(session, players=players, computers=frozenset(), proposals=(), ranked=ranked, game=game)


def free_seats(session: Session) -> list[int]:
    taken = {player.seat for player in session.players + session.held} | session.computers
    return [seat for seat in range(session.setup.seats) if seat not in taken]


def open_seats(session: Session) -> list[int]:
    """Those that a person could take, the free ones first."""
    return [*free_seats(session), *sorted(session.computers)]


def require_lobby(session: Session, seated_user: int | None = None) -> None:
    session.require_open()
    if not session.in_lobby:
        raise Refusal(refusals.STARTED)
    if seated_user is not None:
        session.require_seated(seated_user)


def _sit(session: Session, player: Player) -> Session:
    return replace(session.with_player(player), computers=session.computers - {player.seat})


def _release(session: Session, user_id: int) -> Session:
    return replace(session, held=tuple(hold for hold in session.held if hold.id != user_id))
