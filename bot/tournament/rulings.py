"""What the organiser or a manager may decide. A ruling is asked for, then confirmed, and stays in the log."""

from __future__ import annotations

from dataclasses import replace

from bot.table import Person
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament import entry, rounds
from bot.tournament.state import Deed, Match, Ruling, Stage, Status, Tournament
from bot.tournament.terms import DAY, HOUR, MAX_NOTICE_DAYS, MINUTE

DELAYS = (15 * MINUTE, HOUR, DAY)  # of the start
EXTENSIONS = (DAY, 3 * DAY, 7 * DAY)  # of a match's deadline
MAX_RULINGS = 200  # and then one to cancel


def require_official(tournament: Tournament, user_id: int, is_manager: bool) -> None:
    tournament.require_open()
    if not is_manager and user_id != tournament.organiser.id:
        raise Refusal(N_("Only the organiser or a manager can do that."))


def possible(tournament: Tournament) -> tuple[Deed, ...]:
    """The kinds of ruling that have something to act on just now."""
    can_wait = (
        tournament.starts_at if tournament.stage is Stage.SIGN_UP else any(m.is_waiting for m in tournament.current)
    )
    has_subject = {
        Deed.REMOVE: tournament.active,
        Deed.REPLACE: tournament.active,
        Deed.WALKOVER: not tournament.terms.is_evening and tournament.current,
        Deed.EXTEND: can_wait,
        Deed.CANCEL: True,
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


def ask(tournament: Tournament, ruling: Ruling, is_manager: bool, now: float) -> Tournament:
    """Keep a ruling for its confirmation, unless it would be refused. It is the last of `unconfirmed`."""
    require_official(tournament, ruling.by.id, is_manager)
    _enact(tournament, ruling, now)
    ruling = replace(ruling, number=tournament.rulings_asked + 1)
    others = (each for each in tournament.unconfirmed if each.by.id != ruling.by.id)
    return replace(tournament, unconfirmed=(*others, ruling), rulings_asked=ruling.number)


def confirm(tournament: Tournament, user_id: int, is_manager: bool, number: int, now: float, at: float) -> Tournament:
    require_official(tournament, user_id, is_manager)
    ruling = next((each for each in tournament.unconfirmed if (each.by.id, each.number) == (user_id, number)), None)
    if ruling is None:
        raise Refusal(N_("That question is settled, so there is nothing to answer."))
    tournament = withdraw(_enact(tournament, ruling, now), user_id)
    return replace(tournament, rulings=(*tournament.rulings, replace(ruling, at=at)))


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    return replace(tournament, unconfirmed=tuple(each for each in tournament.unconfirmed if each.by.id != user_id))


def plays_on(tournament: Tournament, match: Match) -> bool:
    """Whoever cancels a cup or a league finishes their own game, or cancelling would be a way out of a loss."""
    if tournament.stage is not Stage.CANCELLED or tournament.terms.is_evening or match.is_over:
        return False
    return tournament.rulings[-1].by.id in (person.id for person in tournament.seated(match) if person)


def _enact(tournament: Tournament, ruling: Ruling, now: float) -> Tournament:
    if ruling.deed is Deed.CANCEL:
        return tournament.closed(Stage.CANCELLED)
    if len(tournament.rulings) >= MAX_RULINGS:
        raise Refusal(N_("This tournament has had {limit} rulings, which is the limit."), limit=MAX_RULINGS)
    require_possible(tournament, ruling.deed)
    if ruling.deed in (Deed.REMOVE, Deed.REPLACE):
        return _on_a_person(tournament, ruling)
    if ruling.match is None:
        starts_at = (tournament.starts_at or 0) + ruling.seconds
        if tournament.stage is not Stage.SIGN_UP or ruling.seconds not in DELAYS:
            raise _overtaken()
        if starts_at > ruling.at + MAX_NOTICE_DAYS * DAY:
            raise Refusal(N_("The start must be in the future, and within {limit} days."), limit=MAX_NOTICE_DAYS)
        return replace(tournament, starts_at=starts_at)
    match = tournament.match(*ruling.match)
    _require_impartial(tournament, ruling, match)
    if ruling.deed is Deed.WALKOVER and not match.is_over and ruling.side in (0, 1):
        return rounds.walk_over(tournament, match, ruling.side, now)
    if match.is_waiting and match.deadline and ruling.seconds in EXTENSIONS:
        return tournament.with_match(replace(match, deadline=match.deadline + ruling.seconds))
    raise _overtaken()


def _on_a_person(tournament: Tournament, ruling: Ruling) -> Tournament:
    person, substitute = entrant(tournament, ruling.person.id if ruling.person else 0), ruling.substitute
    _require_impartial(tournament, ruling, tournament.match_of(person.id))
    if substitute is None:
        return entry.leave(tournament, person.id, Status.REMOVED)
    # Anybody who has been in it may have seen another hand of the same deal.
    replaced = {each.person.id for each in tournament.rulings if each.person and tournament.rounds}
    if tournament.index_of(substitute.id) is not None or substitute.id in replaced:
        raise Refusal(N_("A substitute must be new to this tournament, so choose somebody else."))
    if substitute.id == ruling.by.id and tournament.rounds:
        raise Refusal(N_("You cannot rule on your own match, so ask a manager who is not in it."))
    entrants = (replace(each, asked=substitute.id) if each.asked == person.id else each for each in tournament.entrants)
    index = tournament.require_in(person.id)
    substituted = replace(tournament.entrants[index], person=substitute)
    return replace(tournament, entrants=tuple(entrants)).with_entrant(index, substituted)


def _require_impartial(tournament: Tournament, ruling: Ruling, match: Match | None) -> None:
    if match is not None and match == tournament.match_of(ruling.by.id):
        raise Refusal(N_("You cannot rule on your own match, so ask a manager who is not in it."))


def _overtaken() -> Refusal:
    return Refusal(N_("The tournament has moved on since then, so press **Manage** again."))
