"""The words and names that a tournament's screens share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from babel.dates import format_skeleton
from discord import ButtonStyle

from bot.pictures.lettering import player_names
from bot.table import Person
from bot.text.translations import N_, Language
from bot.text.words import COMPUTER_NAMES, game_name, told_apart, tournament_name
from bot.tournament import rulings
from bot.tournament.state import Deed, Match, Ruling, Tournament
from bot.tournament.terms import DAY, HOUR, MINUTE, Format
from cogs.ui.blocks import Button, custom_id, lines
from cogs.ui.terms import rules_in_force
from cogs.ui.text import escaped, timestamp

NAME_LENGTH = 16  # so that 64 fit in a message

_LAST_ROUNDS = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))


class Names:
    """A tournament's people, told apart. `plain` ones are not escaped, and may be cut to a picture's `pixels`."""

    def __init__(self, t: Language, tournament: Tournament, *, plain: bool = False, pixels: int = 0) -> None:
        self._t, self._tournament, self._plain = t, tournament, plain
        found = told_apart(t, [each.person.name or t("Former player") for each in tournament.entrants], NAME_LENGTH)
        found = player_names(t, found, pixels) if pixels else found
        self._names = found if plain else tuple(map(escaped, found))

    def __getitem__(self, entrant: int) -> str:
        return self._names[entrant]

    def of(self, person: Person | None) -> str:
        """Somebody who may not be an entrant."""
        index = self._tournament.index_of(person.id) if person and person.id else None
        if index is not None:
            return self[index]
        name = person.name if person and person.name else self._t("Former player")
        return name if self._plain else escaped(name, NAME_LENGTH)

    def members(self, team: Sequence[int]) -> tuple[str, ...]:
        is_short = self._tournament.terms.in_pairs and len(team) == 1
        return (*(self[each] for each in team), *([self._t("Computer") if self._plain else "🤖"] * is_short))

    def team(self, team: Sequence[int]) -> str:
        return " & ".join(self.members(team))

    def seat(self, match: Match, seat: int) -> str:
        entrant = match.seats[seat]
        return self[entrant] if entrant is not None else f"{COMPUTER_NAMES[seat]} 🤖"

    def sides(self, match: Match) -> list[str]:
        if match.teams:
            return [self.team(self._tournament.teams[each]) for each in match.teams]
        setup = self._tournament.terms.setup
        return [" & ".join(self.seat(match, seat) for seat in side) for side in setup.variant.sides(setup.seats)]

    def match(self, match: Match) -> str:
        sides = self.sides(match)
        return " – ".join(sides) if len(sides) == 2 else ", ".join(sides)


def label(translated: str) -> str:
    """Drop the context from a word such as `tournament|Join`, which other languages do not say as at a table."""
    return translated.rpartition("|")[2]


def title(t: Language, tournament: Tournament) -> str:
    return tournament_name(t, tournament.terms.format, tournament.number)


def heading(t: Language, tournament: Tournament) -> str:
    terms = tournament.terms
    told = [f"**{t('every week')}**"] if tournament.weekly else []
    if terms.is_evening:
        told.append(t.plural("{count} round", "{count} rounds", terms.rounds))
    if terms.duplicate:
        told.append(f"**{t('duplicate')}**")
    if terms.best_of > 1:
        told.append(f"**{t('best of {count}', count=terms.best_of)}**")
    told.append(rules_in_force(t, terms.setup, partners=False))
    return lines(f"## 🍷 {title(t, tournament)} · {game_name(t, terms.setup.game)}", "-# " + " · ".join(told))


def round_name(t: Language, tournament: Tournament, number: int) -> str:
    left = tournament.round_count - number
    if tournament.terms.format is Format.CUP and left < len(_LAST_ROUNDS):
        return t(_LAST_ROUNDS[left])
    return t("Round {number} of {count}", number=number, count=tournament.round_count)


def table_name(t: Language, match: Match) -> str:
    return t("Table {number}", number=match.number)


def thread_name(t: Language, tournament: Tournament, match: Match) -> str:
    """It is unique in the server, which is how a thread is found again if the bot was killed as it made it."""
    return " · ".join((table_name(t, match), t("Round {number}", number=match.round), title(t, tournament)))


def points(t: Language, tournament: Tournament, score: Fraction) -> str:
    """A duplicate score is a distance from the average, and has a sign."""
    if not tournament.terms.duplicate:
        return str(score).replace("-", "−")
    return f"{'+' if score > 0 else '−' if score < 0 else ''}{t.decimal(float(abs(score)))}"


def span(t: Language, seconds: int) -> str:
    if seconds >= DAY:
        return t.plural("{count} day", "{count} days", seconds // DAY)
    if seconds >= HOUR:
        return t.plural("{count} hour", "{count} hours", seconds // HOUR)
    return t.plural("{count} minute", "{count} minutes", seconds // MINUTE)


def moment_label(t: Language, moment: datetime) -> str:
    """For where Discord shows no timestamp. `start_time` can read it back."""
    day = format_skeleton("MMMEd", moment, moment.tzinfo, locale="en_GB" if t.code == "en" else t.code)
    return f"{day}, {moment:%H:%M} ({moment.tzinfo})"


def ruling_words(t: Language, tournament: Tournament, ruling: Ruling) -> str:
    """What a ruling does, for its confirmation and for the log."""
    names = Names(t, _as_it_was(tournament, ruling))
    if ruling.deed is Deed.CANCEL:
        return t("The tournament is cancelled.")
    if ruling.deed is Deed.STOP:
        return t("The weekly evenings stop.")
    if ruling.deed is Deed.SKIP:
        return t("No evening on {day}.", day=timestamp(tournament.starts_at or 0, "D"))
    if ruling.moment:
        return t(
            "The evening moves to {time}, and so does every one after it.",
            time=timestamp(ruling.moment.timestamp(), "F"),
        )
    if ruling.deed is Deed.REMOVE:
        return t("{name} is removed.", name=names.of(ruling.person))
    if ruling.deed is Deed.REPLACE:
        return t("{substitute} replaces {name}.", substitute=names.of(ruling.substitute), name=names.of(ruling.person))
    if ruling.match is None:
        return t("The start is put off by {time}.", time=span(t, ruling.seconds))
    match = tournament.match(*ruling.match)
    if ruling.side is None:
        return t("{match}: {time} more.", match=names.match(match), time=span(t, ruling.seconds))
    return t("{match}: a walkover for {name}.", match=names.match(match), name=names.sides(match)[ruling.side])


def ruling_line(t: Language, tournament: Tournament, ruling: Ruling) -> str:
    by = t("by vote") if ruling.by_vote else Names(t, tournament).of(ruling.by)
    return f"⚖️ {ruling_words(t, tournament, ruling)} ({by})"


def motion_line(t: Language, tournament: Tournament, motion: Ruling) -> str:
    name, words = Names(t, tournament).of(motion.by), ruling_words(t, tournament, motion)
    return "🗳️ " + t("{name} asks for this ruling: “{ruling}”", name=name, ruling=words)


def motion_status(t: Language, tournament: Tournament) -> str | None:
    if (motion := rulings.motion_of(tournament)) is None:
        return None
    agreed, wanted = rulings.votes(tournament, motion)
    tally = t("Votes for it: {agreed} of the {wanted} that it needs.", agreed=agreed, wanted=wanted)
    return lines(motion_line(t, tournament, motion), f"-# {tally}")


def vote_button(t: Language, tournament: Tournament) -> Button | None:
    if (motion := rulings.motion_of(tournament)) is None:
        return None
    return Button(t("Vote"), custom_id("tvote", tournament.id, motion.number), ButtonStyle.success)


def join_button(t: Language, tournament: Tournament, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label(t("tournament|Join")), custom_id("tjoin", tournament.id), style)


def table_button(t: Language, tournament: Tournament) -> Button:
    return Button(t("My table"), custom_id("tmine", tournament.id), ButtonStyle.primary)


def moment_words(moment: float) -> str:
    return f"{timestamp(moment, 'F')} ({timestamp(moment)})"


def _as_it_was(tournament: Tournament, ruling: Ruling) -> Tournament:
    """With the people whom later rulings have replaced."""
    later = tournament.rulings[tournament.rulings.index(ruling) + 1 :] if ruling in tournament.rulings else ()
    for each in reversed(later):
        index = tournament.index_of(each.substitute.id) if each.substitute and each.substitute.id else None
        if index is not None and each.person:
            tournament = tournament.with_entrant(index, replace(tournament.entrants[index], person=each.person))
    return tournament


def within(t: Language, texts: Iterable[str], room: int, between: str = "\n") -> str:
    """As many of the texts as fit in so many characters, and a count of the rest."""
    texts = list(texts)
    for kept, text in enumerate(texts):
        room -= len(text) + len(between)
        if room < 0:
            return between.join((*texts[:kept], t("…and {count} more", count=len(texts) - kept)))
    return between.join(texts)
