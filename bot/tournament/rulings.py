"""What the organiser or a manager may decide. A ruling is asked for, then confirmed, and stays in the log.

Nobody makes a ruling that they could gain by. So an official who has entered can only put a motion, which an official
who has not, or most of the other entrants, may carry. And whoever has ruled alone cannot enter afterwards.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import entry, rounds
from bot.tournament.state import Deed, Entrant, Ruling, Stage, Status, Tournament
from bot.tournament.terms import DAY, HOUR, MAX_NOTICE_DAYS, MINUTE

DELAYS = (15 * MINUTE, HOUR, DAY)  # of the start
EXTENSIONS = (DAY, 3 * DAY, 7 * DAY)  # of a match's deadline
MAX_RULINGS = 200  # and then one to cancel
MAX_MOTIONS = 10  # since each mentions the voters
MAX_WEEKS_OFF = 10


def is_official(tournament: Tournament, user_id: int, is_manager: bool) -> bool:
    return is_manager or user_id == tournament.organiser.id


def require_official(tournament: Tournament, user_id: int, is_manager: bool) -> None:
    tournament.require_open()
    if not is_official(tournament, user_id, is_manager):
        raise Refusal(N_("Only the organiser or a manager can do that."))


def possible(tournament: Tournament) -> tuple[Deed, ...]:
    """The kinds of ruling that have something to act on just now."""
    is_on = tournament.stage is Stage.PLAYING
    can_wait = any(each.is_waiting for each in tournament.current) if is_on else tournament.starts_at
    has_subject = {
        Deed.REMOVE: tournament.active,
        Deed.REPLACE: tournament.active,
        Deed.WALKOVER: not tournament.terms.is_evening and tournament.current,
        Deed.EXTEND: can_wait and tournament.stage is not Stage.PLANNED,
        Deed.SKIP: tournament.weekly and not is_on,
        Deed.MOVE: tournament.weekly and not is_on,
        Deed.STOP: tournament.weekly,
        Deed.CANCEL: is_on or not tournament.weekly,
    }
    return tuple(deed for deed in Deed if has_subject[deed])


def require_possible(tournament: Tournament, deed: Deed) -> None:
    if deed not in possible(tournament):
        raise _overtaken()


def entrant(tournament: Tournament, user_id: int) -> Person:
    """Somebody whom a ruling can be about."""
    index = tournament.index_of(user_id)
    if index is None or index not in tournament.active:
        raise _overtaken()
    return tournament.entrants[index].person


def needs_consent(tournament: Tournament, ruling: Ruling) -> bool:
    """Whether it could change a result, and whoever asks has had a place in the tournament or would get one."""
    gone = (each.person for each in tournament.rulings)
    involved = {each.id for each in (*gone, ruling.substitute) if each}
    has_a_stake = tournament.index_of(ruling.by.id) is not None or ruling.by.id in involved
    return has_a_stake and ruling.can_change_results(has_begun=tournament.stage is Stage.PLAYING)


def ask(tournament: Tournament, ruling: Ruling, is_manager: bool, now: float) -> Tournament:
    """Keep a ruling for its confirmation, unless it would be refused. It is the last of `unconfirmed`."""
    require_official(tournament, ruling.by.id, is_manager)
    _enact(tournament, ruling, now)
    _require_room_for(tournament, ruling)
    ruling = replace(ruling, number=tournament.rulings_asked + 1)
    others = (each for each in tournament.unconfirmed if each.by.id != ruling.by.id)
    return replace(tournament, unconfirmed=(*others, ruling), rulings_asked=ruling.number)


def confirm(tournament: Tournament, user_id: int, is_manager: bool, number: int, now: float, at: float) -> Tournament:
    require_official(tournament, user_id, is_manager)
    ruling = next((each for each in tournament.unconfirmed if (each.by.id, each.number) == (user_id, number)), None)
    if ruling is None:
        raise Refusal(N_("That question is settled, so there is nothing to answer."))
    tournament, ruling = withdraw(tournament, user_id), replace(ruling, at=at)
    carried = _carry(tournament, ruling, now)
    if not needs_consent(tournament, ruling):
        return carried
    _require_room_for(tournament, ruling)
    entrants = tuple(replace(each, vote=None) for each in tournament.entrants)
    return replace(tournament, entrants=entrants, motion=ruling, motions_made=tournament.motions_made + 1)


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    return replace(tournament, unconfirmed=tuple(each for each in tournament.unconfirmed if each.by.id != user_id))


def motion_of(tournament: Tournament) -> Ruling | None:
    """The motion that is waiting for an answer, unless events have overtaken it."""
    with suppress(Refusal):
        if tournament.motion:
            _enact(tournament, tournament.motion, 0)
            return tournament.motion
    return None


def voters(tournament: Tournament, motion: Ruling) -> list[int]:
    """Every entrant but the one who asks, and their partner."""
    asker = tournament.index_of(motion.by.id)
    if asker is None:
        return list(tournament.active)
    team = tournament.team_of(asker)
    own = (asker, entry.partner_of(tournament, asker)) if team is None else tournament.teams[team]
    return [each for each in tournament.active if each not in own]


def votes(tournament: Tournament, motion: Ruling) -> tuple[int, int]:
    """How many agree, and how many must."""
    able = voters(tournament, motion)
    return sum(tournament.entrants[each].vote is True for each in able), len(able) // 2 + 1


def may_decide(tournament: Tournament, motion: Ruling, person: Person, is_manager: bool) -> bool:
    """Whether somebody's answer to a motion settles it alone."""
    is_impartial = not needs_consent(tournament, replace(motion, by=person))
    return is_impartial and is_official(tournament, person.id, is_manager)


def require_motion(tournament: Tournament, number: int, person: Person, is_manager: bool) -> Ruling:
    """The motion with this number, if this person has a say in it."""
    motion = motion_of(tournament)
    if motion is None or motion.number != number:
        raise Refusal(N_("That question is settled, so there is nothing to answer."))
    if tournament.index_of(person.id) not in voters(tournament, motion) and not may_decide(
        tournament, motion, person, is_manager
    ):
        raise Refusal(N_("That is for the other entrants to decide, or for a manager who is not playing."))
    return motion


def vote(
    tournament: Tournament, person: Person, is_manager: bool, number: int, agree: bool, now: float, at: float
) -> Tournament:
    motion = replace(require_motion(tournament, number, person, is_manager), at=at)
    if may_decide(tournament, motion, person, is_manager):
        settled = replace(tournament, motion=None)
        return _carry(settled, replace(motion, by=person), now) if agree else settled
    index = tournament.require_in(person.id)
    tournament = tournament.with_entrant(index, replace(tournament.entrants[index], vote=agree))
    agreed, wanted = votes(tournament, motion)
    if agreed >= wanted:
        return _carry(replace(tournament, motion=None), replace(motion, by_vote=True), now)
    can_pass = sum(tournament.entrants[each].vote is not False for each in voters(tournament, motion)) >= wanted
    return tournament if can_pass else replace(tournament, motion=None)


def _require_room_for(tournament: Tournament, ruling: Ruling) -> None:
    if not needs_consent(tournament, ruling):
        return
    if (motion := motion_of(tournament)) and motion.by.id != ruling.by.id:
        raise Refusal(N_("Another ruling is waiting for the entrants' vote, so wait for that."))
    if tournament.motions_made >= MAX_MOTIONS:
        message = N_("The entrants have been asked to vote {limit} times, so ask a manager who is not playing.")
        raise Refusal(message, limit=MAX_MOTIONS)


def _carry(tournament: Tournament, ruling: Ruling, now: float) -> Tournament:
    return replace(_enact(tournament, ruling, now), rulings=(*tournament.rulings, ruling))


def _enact(tournament: Tournament, ruling: Ruling, now: float) -> Tournament:
    require_possible(tournament, ruling.deed)
    if ruling.deed is Deed.CANCEL:
        return tournament.closed(Stage.CANCELLED)
    if ruling.deed is Deed.STOP:  # an evening that has begun is played out
        last = replace(tournament, weekly=None)
        return last if last.stage is Stage.PLAYING else last.closed(Stage.CANCELLED)
    if len(tournament.rulings) >= MAX_RULINGS:
        raise Refusal(N_("This tournament has had {limit} rulings, which is the limit."), limit=MAX_RULINGS)
    if ruling.deed in (Deed.REMOVE, Deed.REPLACE):
        return _on_a_person(tournament, ruling)
    if ruling.match is None:
        return _on_the_start(tournament, ruling)
    match = tournament.match(*ruling.match)
    if ruling.deed is Deed.WALKOVER and not match.is_over and ruling.side in (0, 1):
        return rounds.walk_over(tournament, match, ruling.side, now)
    if match.is_waiting and match.deadline and ruling.seconds in EXTENSIONS:
        return tournament.with_match(replace(match, deadline=match.deadline + ruling.seconds))
    raise _overtaken()


def _on_the_start(tournament: Tournament, ruling: Ruling) -> Tournament:
    if tournament.starts_at is None or tournament.stage is Stage.PLAYING:
        raise _overtaken()
    if ruling.deed is Deed.SKIP:
        if tournament.starts_at > ruling.at + MAX_WEEKS_OFF * 7 * DAY:
            raise Refusal(N_("A series can skip {limit} weeks at a time, so stop it instead."), limit=MAX_WEEKS_OFF)
        return tournament.closed(Stage.SKIPPED)
    weekly = tournament.weekly
    if ruling.moment and weekly:
        starts_at, weekly = ruling.moment.timestamp(), replace(weekly, wall=ruling.moment.replace(tzinfo=None))
    elif ruling.seconds in DELAYS:
        starts_at = tournament.starts_at + ruling.seconds
    else:
        raise _overtaken()
    if not ruling.at < starts_at <= ruling.at + MAX_NOTICE_DAYS * DAY:
        raise Refusal(N_("The start must be in the future, and within {limit} days."), limit=MAX_NOTICE_DAYS)
    return replace(tournament, starts_at=starts_at, weekly=weekly)


def _on_a_person(tournament: Tournament, ruling: Ruling) -> Tournament:
    person, substitute = entrant(tournament, ruling.person.id if ruling.person else 0), ruling.substitute
    if substitute is None:
        return entry.leave(tournament, person.id, Status.REMOVED)
    if tournament.index_of(substitute.id) is not None or entry.why_barred(tournament, substitute.id):
        raise Refusal(N_("A substitute must be new to this tournament, so choose somebody else."))
    index = tournament.require_in(person.id)
    for match in tournament.current:
        tournament = tournament.with_match(replace(match, ready=tuple(e for e in match.ready if e[0] != index)))
    # Anybody may have seen another hand of a duplicate round that is being played, even if no record of it is left.
    from_round = len(tournament.rounds) + 1 if tournament.terms.duplicate else 0
    entrants = (replace(each, asked=substitute.id) if each.asked == person.id else each for each in tournament.entrants)
    newcomer = Entrant(substitute, asked=tournament.entrants[index].asked, from_round=from_round)
    return replace(tournament, entrants=tuple(entrants)).with_entrant(index, newcomer)


def _overtaken() -> Refusal:
    return Refusal(N_("The tournament has moved on since then, so press **Manage** again."))
