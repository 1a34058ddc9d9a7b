"""Who sits where once the game has begun, and what needs the table's consent."""

from dataclasses import replace

from bot.table import lobby, refusals
from bot.table.place import Kind
from bot.table.session import (
    MISSES_BEFORE_AWAY,
    Ending,
    Motion,
    Person,
    Player,
    Presence,
    Proposal,
    SeatChange,
    Session,
)
from bot.table.timing import IDLE_FORFEIT, IDLE_SEAT, QUESTION
from bot.table.turns import come_back
from bot.text.refusal import Refusal

NOBODY = 0  # stands for a person who has erased their data


def leave(session: Session, user_id: int) -> Session:
    """Hand a seat to the computer. With no person left there is nobody to play on for."""
    if session.in_lobby:
        return lobby.leave(session, user_id)
    player = session.require_seated(user_id)
    if session.seated == (player,) and not session.occasion.must_finish:
        return session.closed(Ending.ABANDONED)
    session = _with_change(session, player.seat, None).with_player(replace(player, presence=Presence.LEFT))
    return carry_out(replace(session, proposals=tuple(each for each in session.proposals if each.by.id != user_id)))


def forget(session: Session, user_id: int) -> Session:
    """Remove every trace of a person."""

    def unnamed(holder: int | None) -> int | None:
        return NOBODY if holder == user_id else holder

    player, changed = session.player(user_id), session.setup_changed
    if player and player.holds_seat and session.ending is None:
        session = leave(session, user_id)
    proposals = (replace(each, agreed=each.agreed - {user_id}) for each in session.proposals if each.by.id != user_id)
    return replace(
        session,
        players=tuple(other for other in session.players if other.id != user_id),
        held=tuple(hold for hold in session.held if hold.id != user_id),
        waited=tuple(other for other in session.waited if other != user_id),
        setup_changed=(NOBODY, changed[1]) if changed and changed[0] == user_id else changed,
        cutters=tuple(NOBODY if cutter == user_id else cutter for cutter in session.cutters),
        proposals=tuple(proposals),
        seat_changes=tuple(
            replace(each, went=unnamed(each.went), came=unnamed(each.came)) for each in session.seat_changes
        ),
        turned_away=session.turned_away - {user_id},
        # The table no longer knows that they saw a hand, so it can show one to nobody new.
        no_latecomers=session.no_latecomers or (player is not None and session.game is not None),
    )


def open_to(session: Session, user_id: int) -> list[int]:
    """The seats that a latecomer may ask for, computers' first. Nobody may see a second hand."""
    known = session.player(user_id)
    if session.game is None or session.ending or not session.present or user_id in session.turned_away:
        return []
    if session.occasion.kind is not Kind.FRIENDLY:
        return []
    if (known and known.holds_seat) or (session.no_latecomers and not known):
        return []
    in_use = {player.seat for player in session.present}
    seats = [known.seat] if known else range(session.setup.seats)
    return sorted((seat for seat in seats if seat not in in_use), key=lambda seat: session.holder(seat) is not None)


def ask_for_seat(session: Session, person: Person, seat: int, expires_at: float) -> Session:
    session.require_game()
    others = [each for each in session.proposals if each.motion is Motion.TAKE_SEAT]
    if any(each.by.id == person.id for each in others):
        return session
    if seat not in open_to(session, person.id):
        raise Refusal(refusals.SEAT_NOT_OPEN)
    if any(each.seat == seat for each in others):
        raise Refusal(refusals.SEAT_ASKED_FOR)
    return _propose(session, Motion.TAKE_SEAT, person, seat, expires_at)


def substitute(session: Session, seat: int, person: Person) -> Session:
    """Give a seat to somebody who has seen no other hand."""
    session.require_game()
    if (known := session.player(person.id)) and known.seat != seat:
        raise Refusal(refusals.SEAT_NOT_OPEN)
    return _enact(session, Proposal(0, Motion.TAKE_SEAT, person, seat, 0))


def end(session: Session, user_id: int, expires_at: float, *, may_close: bool) -> Session:
    """An outsider who `may_close` the table does so at once. Whoever has played in it must ask the others."""
    session.require_open()
    player = session.player(user_id)
    if session.occasion.must_finish:
        raise Refusal(refusals.MUST_FINISH)
    if player is None and may_close:
        return session.closed(Ending.ENDED)
    if player is None or not player.holds_seat:
        raise Refusal(refusals.CANNOT_END)
    return _propose(session, Motion.END, player.person, None, expires_at)


def ask_to_hand_over(session: Session, user_id: int, seat: int, idle_since: float, now: float) -> Session:
    player, idle = session.require_seated(user_id), session.on_turn
    if idle is None or idle.seat != seat or idle is player or session.setup.clock.seconds:
        raise Refusal(refusals.CANNOT_HAND_OVER)
    if now < idle_since + IDLE_SEAT:
        raise Refusal(refusals.NOT_IDLE_YET, time=float(idle_since + IDLE_SEAT))
    forfeits = now >= idle_since + IDLE_FORFEIT
    return _propose(session, Motion.HAND_OVER, player.person, seat, now + QUESTION, forfeits=forfeits)


def vote(session: Session, user_id: int, number: int, agree: bool) -> Session:
    proposal = next((each for each in session.proposals if each.number == number), None)
    if proposal and proposal.motion is Motion.TAKE_SEAT and proposal.by.id == user_id:
        raise Refusal(refusals.OWN_REQUEST)
    session = come_back(session, user_id)
    if proposal is None:
        raise Refusal(refusals.QUESTION_SETTLED)
    session = _without(session, proposal)
    if agree:
        agreed = replace(proposal, agreed=proposal.agreed | {user_id})
        return carry_out(replace(session, proposals=(*session.proposals, agreed)))
    if proposal.motion is Motion.TAKE_SEAT:
        return replace(session, turned_away=session.turned_away | {proposal.by.id})
    asker = session.player(proposal.by.id)
    return (
        session.with_player(replace(asker, was_refused=proposal.motion)) if asker and asker.id != user_id else session
    )


def expire(session: Session, now: float) -> Session:
    """Free held seats and drop old questions. A hand-over is carried, or two absentees would block each other."""
    for proposal in (each for each in session.proposals if each.expires_at <= now):
        session = _without(session, proposal)
        if proposal.motion is Motion.HAND_OVER:
            session = _enact(session, proposal)
    return session if session.held_until > now else replace(session, held=())


def yet_to_answer(session: Session, proposal: Proposal) -> tuple[Player, ...]:
    """The people whose answer is still wanted."""
    voters = session.present
    if proposal.motion is Motion.END:
        # Only running out of time costs a say in this, or a loser could hand over the winner's seat and end alone.
        voters = tuple(player for player in session.seated if player.missed_in_a_row < MISSES_BEFORE_AWAY)
    return tuple(player for player in voters if player.id not in proposal.agreed and player.seat != proposal.seat)


def needs_everyone(session: Session, proposal: Proposal) -> bool:
    return proposal.seat is None or session.holder(proposal.seat) is not None


def carry_out(session: Session) -> Session:
    """Drop the proposals that events have overtaken, and enact those that have their consent."""
    for proposal in session.proposals:
        if not _still_stands(session, proposal):
            session = _without(session, proposal)
        elif proposal.agreed and not (needs_everyone(session, proposal) and yet_to_answer(session, proposal)):
            return carry_out(_enact(_without(session, proposal), proposal))
    return session


def _propose(
    session: Session, motion: Motion, by: Person, seat: int | None, expires_at: float, *, forfeits: bool = False
) -> Session:
    same = next((each for each in session.proposals if (each.motion, each.seat) == (motion, seat)), None)
    if same is None:
        same = Proposal(session.proposals_made + 1, motion, by, seat, expires_at, forfeits=forfeits)
        session = replace(session, proposals=(*session.proposals, same), proposals_made=same.number)
    return session if motion is Motion.TAKE_SEAT else vote(session, by.id, same.number, agree=True)


def _still_stands(session: Session, proposal: Proposal) -> bool:
    if proposal.motion is Motion.TAKE_SEAT:
        return proposal.seat in open_to(session, proposal.by.id)
    if proposal.motion is Motion.HAND_OVER:
        return session.on_turn is not None and session.on_turn.seat == proposal.seat
    return True


def _enact(session: Session, proposal: Proposal) -> Session:
    if proposal.seat is None:
        return session.closed(Ending.ENDED)
    holder = session.holder(proposal.seat)
    if holder and proposal.motion is Motion.HAND_OVER:
        missed = MISSES_BEFORE_AWAY if proposal.forfeits else 0
        away = replace(holder, presence=Presence.AWAY, missed_in_a_row=missed, was_handed_over=not proposal.forfeits)
        return session.with_player(away)
    session = _with_change(session, proposal.seat, proposal.by.id)
    if holder:
        session = session.with_player(replace(holder, presence=Presence.REPLACED))
    player = session.player(proposal.by.id) or Player(proposal.by.id, proposal.by.name, proposal.seat, from_start=False)
    return session.with_player(replace(player, presence=Presence.HERE, missed_in_a_row=0))


def _with_change(session: Session, seat: int, came: int | None) -> Session:
    """Note when a seat changes hands, so that each card stays with whoever played it."""
    deals, holder = session.require_game().deals, session.holder(seat)
    change = SeatChange(seat, len(deals), deals[-1].cards_played(seat), holder.id if holder else None, came)
    return session if change.went == came else replace(session, seat_changes=(*session.seat_changes, change))


def _without(session: Session, proposal: Proposal) -> Session:
    return replace(session, proposals=tuple(each for each in session.proposals if each.number != proposal.number))
