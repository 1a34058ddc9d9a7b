"""A league's rounds: the results of those that are over, and who meets whom in the rest."""

from __future__ import annotations

from bot.text.translations import Language
from bot.tournament import rounds
from bot.tournament.state import Tournament
from cogs.tournament.screens.board import resting_line, result
from cogs.tournament.screens.parts import Names, round_name, title, within
from cogs.ui.blocks import BAIZE, Screen, custom_id, lines, rows
from cogs.ui.paging import page_note, pager

MATCHES_ON_A_PAGE = 12  # or else one whole round
ROOM = 3400


def fixtures_screen(t: Language, tournament: Tournament, user_id: int, page: int | None) -> Screen:
    """With no page, the one that has the present round."""
    a_page = max(1, MATCHES_ON_A_PAGE // (len(tournament.teams) // 2))
    pages = (tournament.round_count - 1) // a_page + 1
    page = min(max(len(tournament.rounds) - 1, 0) // a_page if page is None else page, pages - 1)
    numbers = range(1, tournament.round_count + 1)[page * a_page :][:a_page]
    return Screen.of(
        f"### {t('Fixtures')} · {title(t, tournament)}",
        *(_round(t, tournament, number, user_id, ROOM // len(numbers)) for number in numbers),
        page_note(t, page, pages),
        *rows(pager(t, page, pages, lambda each: custom_id("tfixtures", tournament.id, each))),
        colour=BAIZE,
    )


def _round(t: Language, tournament: Tournament, number: int, user_id: int, room: int) -> str:
    names, me = Names(t, tournament), tournament.index_of(user_id)
    matches = {match.teams: match for match in tournament.matches if match.round == number}
    own, others = [], []
    for pairing in rounds.pairings(tournament, number):
        teams, match = [tournament.teams[each] for each in pairing], matches.get(pairing)
        line = " – ".join(map(names.team, teams))
        if score := match and result(t, tournament, match):
            line += f" · **{score}**"
        if any(me in team for team in teams):
            own.append(f"{line} 👈")
        else:
            others.append(line)
    is_now = tournament.is_open and number == len(tournament.rounds)
    heading = f"**{round_name(t, tournament, number)}**" + (f" · {t('now')}" if is_now else "")
    return lines(heading, within(t, own + others, room), resting_line(t, tournament, number))
