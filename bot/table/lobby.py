"""What can happen before the cards are dealt. Each function takes a session and returns the next."""

from dataclasses import replace

from bot.computer import Level
from bot.engine import Game, Seating
from bot.engine.shuffle import as_cut
from bot.refusal import Refusal
from bot.table.session import Ending, Person, Player, Session
from bot.table.setup import Partners
from bot.translations import N_

MAX_CUT_LENGTH = 32
HOLD_SECONDS = 60


def join(session: Session, person: Person) -> Session:
    """Take a held seat, a free one or else a computer's. Joining twice changes nothing."""
    _require_lobby(session)
    if session.player(person.id):
        return session
    seats = [hold.seat for hold in session.held if hold.id == person.id]
    seats += [*free_seats(session), *sorted(session.computers)]
    if not seats:
        raise Refusal(N_("Every seat is taken, so start a thread and open another table there."))
    return _sit(_release(session, person.id), Player(person.id, person.name, seats[0]))


def leave(session: Session, user_id: int) -> Session:
    """Give up a seat, or one that is being held. The last to leave closes the lobby."""
    _require_lobby(session)
    if any(hold.id == user_id for hold in session.held):
        return _release(session, user_id)
    player = session.require_seated(user_id)
    session = replace(session, players=tuple(other for other in session.players if other is not player))
    return session if session.players else session.closed(Ending.ABANDONED)


def add_computer(session: Session, user_id: int) -> Session:
    _require_lobby(session, user_id)
    free = free_seats(session)
    if not free:
        raise Refusal(N_("No seat is free for a computer, so press Start when you are ready."))
    return replace(session, computers=session.computers | {free[0]})


def set_level(session: Session, user_id: int, level: Level) -> Session:
    _require_lobby(session, user_id)
    return replace(session, setup=replace(session.setup, level=level))


def switch_sides(session: Session, user_id: int) -> Session:
    """Move to the other side: to a free seat, a computer's, or else in exchange with a person."""
    _require_lobby(session, user_id)
    player = session.require_seated(user_id)
    held = {hold.seat for hold in session.held}
    across = [seat for seat in range(session.setup.seats) if seat % 2 != player.seat % 2 and seat not in held]
    if session.setup.partners is not Partners.CHOICE or not across:
        raise Refusal(N_("You cannot change sides just now, so stay where you are or leave."))
    onward = sorted(across, key=lambda seat: (seat - player.seat) % session.setup.seats)
    seat = min(onward, key=lambda seat: (session.holder(seat) is not None, seat in session.computers))
    if other := session.holder(seat):
        session = session.with_player(replace(other, seat=player.seat))
    elif seat in session.computers:
        session = replace(session, computers=session.computers | {player.seat})
    return _sit(session, replace(player, seat=seat))


def require_may_cut(session: Session, user_id: int) -> None:
    _require_lobby(session, user_id)
    if user_id in session.cutters:
        raise Refusal(N_("You have cut the pack already, so press Start when you are ready."))
    if len(session.cutters) >= 2 * session.setup.seats:
        raise Refusal(N_("The pack has been cut enough, so press Start when you are ready."))


def cut(session: Session, user_id: int, word: str) -> Session:
    require_may_cut(session, user_id)
    word = as_cut(word)
    if not 0 < len(word) <= MAX_CUT_LENGTH or not word.isprintable():
        raise Refusal(N_("Cut with a word of 1 to {limit} visible characters."), limit=MAX_CUT_LENGTH)
    shuffle = replace(session.shuffle, cuts=(*session.shuffle.cuts, word))
    return replace(session, shuffle=shuffle, cutters=(*session.cutters, user_id))


def start(session: Session, user_id: int) -> Session:
    """Draw for seats and dealer. Computers play every seat that has no person."""
    _require_lobby(session, user_id)
    if session.held:
        message = N_("Seats are held for the last game's players, so press Start again <t:{time}:R>.")
        raise Refusal(message, time=int(session.held_until))
    setup = session.setup
    seating = Seating.from_draw(session.shuffle.draw(setup.seats), keep_places=setup.partners is Partners.CHOICE)
    players = tuple(replace(player, seat=seating.places.index(player.seat)) for player in session.players)
    game = Game.new(setup.game, setup.seats, seating.dealer, setup.rules)
    ranked = all(any(player.seat in side for player in players) for side in game.sides)
    session = replace(session, proposals=())
    return replace(session, players=players, computers=frozenset(), places=seating.places, ranked=ranked, game=game)


def free_seats(session: Session) -> list[int]:
    taken = {player.seat for player in session.players + session.held} | session.computers
    return [seat for seat in range(session.setup.seats) if seat not in taken]


def _require_lobby(session: Session, seated_user: int | None = None) -> None:
    session.require_open()
    if not session.in_lobby:
        raise Refusal(N_("The game has started, so press My hand on the table to play or to ask for a seat."))
    if seated_user is not None:
        session.require_seated(seated_user)


def _sit(session: Session, player: Player) -> Session:
    return replace(session.with_player(player), computers=session.computers - {player.seat})


def _release(session: Session, user_id: int) -> Session:
    return replace(session, held=tuple(hold for hold in session.held if hold.id != user_id))
