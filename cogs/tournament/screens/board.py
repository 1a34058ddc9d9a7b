"""The one live message of a tournament, and the full standings behind it."""

from __future__ import annotations

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cellar.honours import Finisher
from bot.pictures.standings import MAX_LINES, NAME_ROOM, Column, Line, Slot, bracket_picture, standings_picture
from bot.text.translations import Language
from bot.tournament import entry, rounds
from bot.tournament.standings import Standing, champions, finishers, standings
from bot.tournament.state import Match, Stage, Status, Tournament
from bot.tournament.terms import Format
from cogs.tournament.screens.parts import (
    Names,
    heading,
    join_button,
    label,
    motion_status,
    points,
    round_name,
    ruling_line,
    table_button,
    table_name,
    title,
    vote_button,
    within,
)
from cogs.tournament.screens.signup import signup_screen, stopped_screen, why_stopped
from cogs.ui.blocks import BAIZE, GOLD, GREY, Art, Button, Caption, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.paging import page_note, pager
from cogs.ui.text import SEASON_POINTS, timestamp

LINES_ON_THE_BOARD, LINES_ON_A_PAGE = 12, 32
TABLES_WITH_NAMES = 6  # with more, the board has room only for their links
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_screen(t: Language, tournament: Tournament, shift: float, pause: float, trouble: str | None = None) -> Screen:
    """`shift` turns running time into Unix time."""
    if not tournament.rounds:
        return signup_screen(t, tournament) if tournament.is_open else stopped_screen(t, tournament)
    table, is_cup = standings(tournament), tournament.terms.format is Format.CUP
    is_ranked = not is_cup and any(line.played for line in table)
    listed = _lines(t, tournament, table[:LINES_ON_THE_BOARD]) if is_ranked else []
    # The picture has no room for the lower places, and no mark for whoever has gone.
    undrawn = [told for at, told in enumerate(listed) if at >= MAX_LINES or table[at].place is None]
    state = lines(_status(t, tournament, shift, pause), trouble and f"⚠️ {trouble}", _tables(t, tournament))
    buttons = (
        table_button(t, tournament) if tournament.is_open else None,
        Button(t("Standings"), custom_id("tall", tournament.id)),
        vote_button(t, tournament),
        Button(t("Fixtures"), custom_id("tfixtures", tournament.id))
        if tournament.terms.format is Format.LEAGUE
        else None,
        Button(t("Compare deals"), custom_id("tdeals", tournament.id)) if tournament.rounds[0].is_revealed else None,
        join_button(t, tournament, ButtonStyle.secondary) if entry.takes_entries(tournament) else None,
        Button(label(t("tournament|Leave")), custom_id("tleave", tournament.id)) if tournament.is_open else None,
        Button(t("Manage"), custom_id("tmanage", tournament.id)) if tournament.is_open else None,
        Button(t("Rulings"), custom_id("tlog", tournament.id)) if tournament.rulings else None,
    )
    latest = tournament.rulings[-2:] if tournament.is_open else ()
    return Screen.of(
        heading(t, tournament),
        _bracket(t, tournament) if is_cup else _standings(t, tournament, table) if is_ranked else None,
        Caption(lines(within(t, undrawn, 1100), state), lines(within(t, listed, 1100), state)) if listed else state,
        lines(*(f"-# {ruling_line(t, tournament, each)}" for each in latest), motion_status(t, tournament)),
        "-# " + t("Shuffle hash: `{hash}`", hash=tournament.commitment) if tournament.terms.duplicate else None,
        *packed_rows(buttons),
        colour=BAIZE if tournament.is_open else GOLD if tournament.stage is Stage.FINISHED else GREY,
    )


def standings_screen(t: Language, tournament: Tournament, user_id: int, page: int) -> Screen:
    table = standings(tournament)
    pages = max(len(table) - 1, 0) // LINES_ON_A_PAGE + 1
    page = min(page, pages - 1)
    shown = table[page * LINES_ON_A_PAGE :][:LINES_ON_A_PAGE]
    return Screen.of(
        f"### {t('Standings')} · {title(t, tournament)}",
        within(t, _lines(t, tournament, shown, tournament.index_of(user_id)), 3500),
        lines(f"-# {_how_it_is_ranked(t, tournament)}", page_note(t, page, pages)),
        *rows(pager(t, page, pages, lambda each: custom_id("tall", tournament.id, each))),
        colour=BAIZE,
    )


def winners_line(t: Language, tournament: Tournament) -> str:
    names, won = Names(t, tournament), champions(tournament)
    if not won:
        return t("It is over, with no winner.")
    listed = (
        t.listing(map(names.of, won)) if len(won) <= LINES_ON_THE_BOARD else within(t, map(names.of, won), 400, ", ")
    )
    return "🏆 " + t.plural("{names} wins!", "{names} win!", len(won), names=listed)


def resting_line(t: Language, tournament: Tournament, number: int) -> str | None:
    teams = rounds.resting(tournament, number) if tournament.terms.format is Format.LEAGUE else ()
    return "☕ " + t("Resting: {name}", name=Names(t, tournament).team(tournament.teams[teams[0]])) if teams else None


def earned(finisher: Finisher) -> str:
    return f"{SEASON_POINTS} +{finisher.points}" + (f" · 🍷 +{finisher.bottles}" if finisher.bottles else "")


def result(t: Language, tournament: Tournament, match: Match) -> str | None:
    """A match's score so far, if it has one that may be shown."""
    if match.is_walkover and match.winner is None:
        return t("not played")
    if match.is_walkover and match.winner is not None:
        return t("walkover for {name}", name=Names(t, tournament).sides(match)[match.winner])
    if not match.games or tournament.is_secret(match.round):
        return None
    score = " : ".join(_score(tournament, match, side) for side in range(len(match.games[0].deals[0])))
    if match.winner is not None and tournament.terms.best_of == 1:
        game = match.games[-1]
        if game.points(match.winner) <= game.points(1 - match.winner):  # by a special win, a call or an absence
            return f"{score} · {t('won by {name}', name=Names(t, tournament).sides(match)[match.winner])}"
    return score


def _score(tournament: Tournament, match: Match, side: int) -> str:
    score = match.games_won(side) if tournament.terms.best_of > 1 else match.games[-1].points(side)
    return str(score).replace("-", "−")


def _status(t: Language, tournament: Tournament, shift: float, pause: float) -> str:
    if tournament.stage is Stage.FINISHED:
        return f"### {winners_line(t, tournament)}"
    if not tournament.is_open:
        return why_stopped(t, tournament)
    number = len(tournament.rounds)
    if (moment := rounds.next_round_at(tournament, pause)) is not None and number < tournament.round_count:
        name = round_name(t, tournament, number + 1)
        return "☕ " + t("A short break. Next, {when}: {round}.", when=timestamp(moment + shift), round=f"**{name}**")
    deadlines = [match.deadline for match in tournament.current if match.is_waiting and match.deadline]
    by = " · " + t("play by {time}", time=timestamp(min(deadlines) + shift, "f")) if deadlines else ""
    return f"**{round_name(t, tournament, number)}**{by}"


def _tables(t: Language, tournament: Tournament) -> str | None:
    if not tournament.is_open:
        return None
    names, matches, told = Names(t, tournament), tournament.rounds[-1].matches, []
    for match in matches:
        mark = "✅" if match.is_over else "⏳" if match.is_waiting else "🃏"
        link = f"{mark} " + (f"<#{match.thread_id}>" if match.thread_id else table_name(t, match))
        about = " · ".join(filter(None, (names.match(match), result(t, tournament, match))))
        told.append(f"{link}\n-# {about}" if len(matches) <= TABLES_WITH_NAMES else link)
    return lines(within(t, told, 1200), resting_line(t, tournament, len(tournament.rounds)))


def _lines(t: Language, tournament: Tournament, table: Sequence[Standing], me: int | None = None) -> list[str]:
    names, medals, told = Names(t, tournament), MEDALS if tournament.stage is Stage.FINISHED else {}, []
    earnings = {each.person: each for each in finishers(tournament)} if me is not None else {}
    for line in table:
        figures = [f"**{points(t, tournament, line.points)}**", t("won: {count}", count=line.wins)]
        if not tournament.terms.is_evening:
            figures = [f"**{line.wins}**/{line.played}"]
        if tournament.terms.format is Format.LEAGUE:
            figures.append(t("points: {count}", count=line.points))
        name = names.team(line.members)
        is_away = tournament.entrants[line.members[0]].status in (Status.AWAY, Status.IN)
        gone = f"💤 {name}" if is_away else f"🚪 ~~{name}~~"
        start = f"{medals.get(line.place, f'`{line.place:>2}`')} {name}" if line.place else gone
        if finisher := earnings.get(tournament.entrants[line.members[0]].person):
            figures.append(earned(finisher))
        told.append(" · ".join((start, *figures)) + (" 👈" if me in line.members else ""))
    return told


def _how_it_is_ranked(t: Language, tournament: Tournament) -> str:
    if tournament.terms.format is Format.CUP:
        return t("Matches won, of those played. Ranked by the round reached.")
    if tournament.terms.format is Format.LEAGUE:
        return t("Matches won, of those played. Ranked by wins, then the results between those level, then points.")
    missed = t("Whoever misses most of a round gets its worst score, and sits out (💤) until they come back.")
    if tournament.terms.duplicate:
        return f"{t('Points above or below the average of those who held the same cards, then rounds won.')} {missed}"
    return f"{t('Ranked by points, then rounds won.')} {missed}"


def _standings(t: Language, tournament: Tournament, table: Sequence[Standing]) -> Art:
    names = Names(t, tournament, plain=True, pixels=NAME_ROOM * (1 if tournament.terms.in_pairs else 2))
    order = 1 if tournament.terms.is_evening else -1
    headings = (t("Won"), t("Points"))[::order]
    drawn = tuple(
        Line(
            line.place,
            names.team(line.members),
            (str(line.wins), points(t, tournament, line.points))[::order],  # type: ignore[arg-type]
        )
        for line in table[:MAX_LINES]
    )
    alt = " ".join(f"{line.place or '–'}. {line.name}: {headings[1]} {line.figures[1]}." for line in drawn)
    return Art.of(standings_picture, t("Standings"), headings, drawn, f"{t('Standings')}. {alt}")


def _bracket(t: Language, tournament: Tournament) -> Art:
    """The last three rounds, or until they are reached the round that is being played."""
    count, now = tournament.round_count, len(tournament.rounds)
    numbers = range(max(1, count - 2), count + 1) if now >= count - 2 else [now]
    drawn = tuple(_column(t, tournament, number, keep_byes=len(numbers) > 1) for number in numbers)
    told = (
        f"{name}: {'; '.join(' – '.join(' & '.join(slot.names) or '?' for slot in tie) for tie in ties)}."
        for name, ties in drawn
    )
    return Art.of(bracket_picture, title(t, tournament), drawn, " ".join(told))


def _column(t: Language, tournament: Tournament, number: int, *, keep_byes: bool) -> Column:
    names, teams = Names(t, tournament, plain=True, pixels=NAME_ROOM), rounds.columns(tournament)[number - 1]
    matches = {match.teams: match for match in tournament.matches}

    def slot(pair: tuple[int | None, ...], side: int) -> Slot:
        team, match = pair[side], matches.get(pair)  # type: ignore[arg-type]
        if team is None:
            return Slot((t("bye"),), won=False) if number == 1 else Slot()
        members = names.members(tournament.teams[team])
        if match is None:
            return Slot(members)
        score = _score(tournament, match, side) if match.games and not match.is_walkover else ""
        return Slot(members, score, match.winner == side if match.is_over else None)

    pairs = [teams[first : first + 2] for first in range(0, len(teams), 2)]
    ties = tuple((slot(pair, 0), slot(pair, 1)) for pair in pairs if keep_byes or None not in pair)
    return round_name(t, tournament, number), ties
