"""Joining, leaving, pairing up, cutting, and the start."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean

from bot.cellar.ratings import shown
from bot.table import Person
from bot.table.lobby import checked_cut
from bot.text.refusal import Refusal
from bot.text.translations import N_
from bot.tournament.state import NOBODY, Entrant, Ruling, Stage, Status, Tournament
from bot.tournament.terms import DAY, HOUR, MAX_PEOPLE, MINUTE, Format

ORGANISERS_TIME = 30 * MINUTE  # after which most of the entrants can start without them
IDLE_SIGN_UP = 7 * DAY
SITTING = 2 * HOUR  # starts that are closer than this clash
UNRATED = shown(None)


@dataclass(frozen=True, slots=True)
class Field:
    """What a start needs to know of the entrants, by user id."""

    ratings: Mapping[int, float] = field(default_factory=dict)
    busy: Collection[int] = ()  # playing in another tournament, and so left out


def join(tournament: Tournament, person: Person) -> Tournament:
    tournament.require_open()
    index = tournament.index_of(person.id)
    if index in tournament.active:
        raise Refusal(N_("You have joined already, and will be mentioned when your table is ready."))
    if why := why_barred(tournament, person.id):
        raise Refusal(why)
    has_a_seat = index is not None and any(index in match.seats for match in tournament.current)
    if not (takes_entries(tournament) or (has_a_seat and tournament.terms.is_evening)):
        raise Refusal(N_("It is too late to join this tournament, so wait for the next."))
    if index is not None:
        return tournament.with_entrant(index, replace(tournament.entrants[index], person=person, status=Status.IN))
    if len(tournament.entrants if tournament.rounds else tournament.active) >= MAX_PEOPLE:
        raise Refusal(N_("This tournament is full, with {limit} people."), limit=MAX_PEOPLE)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person)))


def why_barred(tournament: Tournament, user_id: int) -> str | None:
    """Why somebody may never join."""
    for ruling in tournament.rulings:
        if ruling.person and ruling.person.id == user_id:
            return N_("You were removed from this tournament, so wait for the next.")
        if ruling.by.id == user_id and not ruling.by_vote and ruling.can_change_results(has_begun=False):
            return N_("You have made a ruling in this tournament, so you cannot play in it.")
    if _mark(tournament, user_id) in tournament.barred:
        return N_("You cannot join this tournament, so wait for the next.")
    return None


def _mark(tournament: Tournament, user_id: int) -> str:
    return tournament.lot(f"barred {user_id}").hex()


def is_due_at(tournament: Tournament, user_id: int, moment: float | None, clock: float) -> bool:
    """Whether it could deal somebody a hand with a short clock at about a Unix time, or with None just now."""
    index = tournament.index_of(user_id)
    if index is None or index not in tournament.active or not keeps_people_at_the_table(tournament):
        return False
    begins = tournament.starts_at if tournament.stage is Stage.SIGN_UP else None
    return not tournament.is_knocked_out(index) and abs((begins or clock) - (moment or clock)) < SITTING


def keeps_people_at_the_table(tournament: Tournament) -> bool:
    terms = tournament.terms
    return tournament.is_open and terms.format is not Format.LEAGUE and terms.setup.clock.is_short


def takes_entries(tournament: Tournament) -> bool:
    has_rounds_left = tournament.terms.is_evening and len(tournament.rounds) < tournament.terms.rounds
    return tournament.stage is Stage.SIGN_UP or (tournament.stage is Stage.PLAYING and has_rounds_left)


def leave(tournament: Tournament, user_id: int, status: Status = Status.LEFT) -> Tournament:
    tournament.require_open()
    index = tournament.require_in(user_id)
    gone = replace(tournament.entrants[index], status=status, asked=None, vote=None)
    tournament = tournament.with_entrant(index, gone)
    entrants = [replace(each, asked=None) if each.asked == user_id else each for each in tournament.entrants]
    if tournament.stage is Stage.SIGN_UP and status is Status.LEFT:
        del entrants[index]
    return replace(tournament, entrants=tuple(entrants))


def ask_partner(tournament: Tournament, person: Person, partner_id: int | None) -> Tournament:
    """Ask for a partner, accept one who has asked, or with None go back into the draw. Asking is also joining."""
    require_sign_up(tournament)
    if not tournament.terms.may_choose_partners:
        raise Refusal(N_("Partners are not chosen in this tournament."))
    if tournament.index_of(person.id) not in tournament.active:
        tournament = join(tournament, person)
    if partner_id is not None:
        other = tournament.index_of(partner_id)
        if other is None or other not in tournament.active or partner_id == person.id:
            raise Refusal(N_("Your partner has to press **Join** first."))
        if partner_of(tournament, other) not in (None, tournament.index_of(person.id)):
            raise Refusal(N_("They have a partner already, so ask somebody else."))
    index = tournament.require_in(person.id)
    return tournament.with_entrant(index, replace(tournament.entrants[index], asked=partner_id))


def partner_of(tournament: Tournament, index: int) -> int | None:
    entrant = tournament.entrants[index]
    other = tournament.index_of(entrant.asked) if entrant.asked else None
    return other if other is not None and tournament.entrants[other].asked == entrant.person.id else None


def require_may_cut(tournament: Tournament, user_id: int) -> int:
    require_sign_up(tournament)
    index = tournament.require_in(user_id)
    if tournament.entrants[index].has_cut or len(tournament.cuts) >= 2 * MAX_PEOPLE or not tournament.terms.duplicate:
        raise Refusal(N_("You cannot cut this pack again."))
    return index


def cut(tournament: Tournament, user_id: int, word: str) -> Tournament:
    index = require_may_cut(tournament, user_id)
    tournament = replace(tournament, cuts=(*tournament.cuts, checked_cut(word)))
    return tournament.with_entrant(index, replace(tournament.entrants[index], has_cut=True))


def press_start(tournament: Tournament, user_id: int, is_manager: bool, field: Field, now: float) -> Tournament:
    """The organiser or a manager starts it. So do most of the entrants, if neither a time nor the organiser has."""
    require_sign_up(tournament)
    is_official = is_manager or user_id == tournament.organiser.id
    if not is_official and (tournament.starts_at or now < tournament.posted_at + ORGANISERS_TIME):
        raise Refusal(N_("Only the organiser or a manager can start it now, so wait for them."))
    if len(_without(tournament, field.busy).active) < tournament.terms.least_people:
        message = N_("It needs at least {limit} people, so wait for more to press **Join**.")
        raise Refusal(message, limit=tournament.terms.least_people)
    if not is_official:
        index = tournament.require_in(user_id)
        tournament = tournament.with_entrant(index, replace(tournament.entrants[index], wants_to_start=True))
        if votes_wanted(tournament) > 0:
            return tournament
    return start(tournament, field)


def votes_wanted(tournament: Tournament) -> int:
    active = tournament.active
    return len(active) // 2 + 1 - sum(tournament.entrants[index].wants_to_start for index in active)


def start(tournament: Tournament, field: Field) -> Tournament:
    """Close the sign-up and make the teams."""
    if tournament.stage is not Stage.SIGN_UP:
        return tournament
    tournament = _without(tournament, field.busy)
    if len(tournament.active) < tournament.terms.least_people:
        return tournament.closed(Stage.NEVER_STARTED)

    def rating(team: tuple[int, ...]) -> float:
        return fmean(field.ratings.get(tournament.entrants[each].person.id, UNRATED) for each in team)

    teams = [] if tournament.terms.is_evening else sorted(_teams(tournament), key=lambda team: _lot(tournament, *team))
    if tournament.terms.format is Format.CUP:
        teams.sort(key=rating, reverse=True)
    return replace(tournament, stage=Stage.PLAYING, teams=tuple(teams), unconfirmed=(), motion=None)


def _without(tournament: Tournament, busy: Collection[int]) -> Tournament:
    for user_id in busy:
        if tournament.index_of(user_id) in tournament.active:
            tournament = leave(tournament, user_id, Status.AWAY)
    return tournament


def _lot(tournament: Tournament, *entrants: int) -> bytes:
    """By who they are, so that leaving and joining again is no second draw."""
    return tournament.lot(sorted(tournament.entrants[each].person.id for each in entrants))


def _teams(tournament: Tournament) -> list[tuple[int, ...]]:
    """Singles are paired by lot, and one who is left over plays with a computer."""
    if not tournament.terms.in_pairs:
        return [(index,) for index in tournament.active]
    partners = {index: partner_of(tournament, index) for index in tournament.active}
    singles = sorted((index for index, other in partners.items() if other is None), key=partial(_lot, tournament))
    chosen: list[tuple[int, ...]] = [
        (one, other) for one, other in partners.items() if other is not None and one < other
    ]
    return chosen + [tuple(singles[first : first + 2]) for first in range(0, len(singles), 2)]


def forget(tournament: Tournament, user_id: int) -> Tournament:
    """Remove every trace of a person. Their results stay under nobody's name, so that the others' are whole."""

    def blank(person: Person | None) -> Person | None:
        return NOBODY if person and person.id == user_id else person

    def blanked(each: Ruling) -> Ruling:
        by = NOBODY if each.by.id == user_id else each.by
        return replace(each, by=by, person=blank(each.person), substitute=blank(each.substitute))

    if tournament.is_open and tournament.index_of(user_id) in tournament.active:
        tournament = leave(tournament, user_id)
    if tournament.is_open and why_barred(tournament, user_id):
        tournament = replace(tournament, barred=tuple(sorted({*tournament.barred, _mark(tournament, user_id)})))
    motion = tournament.motion
    entrants = (
        replace(each, person=blank(each.person) or NOBODY, asked=None if each.asked == user_id else each.asked)
        for each in tournament.entrants
    )
    return replace(
        tournament,
        organiser=blank(tournament.organiser) or NOBODY,
        entrants=tuple(entrants),
        rulings=tuple(map(blanked, tournament.rulings)),
        motion=motion if motion and blanked(motion) == motion else None,
        unconfirmed=tuple(each for each in tournament.unconfirmed if blanked(each) == each),
    )


def require_sign_up(tournament: Tournament) -> None:
    tournament.require_open()
    if tournament.stage is not Stage.SIGN_UP:
        raise Refusal(N_("The tournament has begun, so press **My table** to find your seat."))
