"""One person's figures."""

from __future__ import annotations

from babel.numbers import format_decimal, format_percent
from discord import ButtonStyle

from bot.cellar import Career, Meeting, Stats
from bot.engine import Win
from bot.pictures import chart_picture
from bot.puzzles.service import Solver
from bot.text.translations import N_, Language
from bot.text.words import game_name, win_name
from cogs.cellar.screens.parts import BOTTLE, casual_legend, named, names_of, shelf_count, title_name
from cogs.ui.blocks import Art, Button, Divider, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.terms import LEVELS
from cogs.ui.text import SEASON_POINTS, escaped

SPECIAL_WINS = (Win.CAPPOTTO, Win.STRAMAZZO, Win.CAPPOTTONE)
TITLES_NAMED = 3
POINTS_LOST = "lost"  # the one chart that is not of a game's rating


def stats_screen(t: Language, stats: Stats, kind: str | None = None) -> Screen:
    """The chart is of `kind`, or else of the points lost in reviewed games, or of the rated game played most."""
    labels = {POINTS_LOST: t("Points lost")} if stats.points_lost else {}
    labels |= {each: game_name(t, each) for each in stats.ratings}
    charted = kind if kind in labels else next(iter(labels), None)
    charts = [
        Button(label, custom_id("stats", stats.user_id, each), _style(each == charted))
        for each, label in labels.items()
    ]
    return Screen.of(
        lines(
            f"## {BOTTLE} {named(t, stats.name)}",
            _fact(t("Season {number}", number=stats.season), shelf_count(*stats.season_bottles)),
            _fact(t("All time"), shelf_count(*stats.all_bottles)),
            casual_legend(t) if stats.all_bottles[1] else None,
        ),
        _record(t, stats) if stats.careers else None if stats.all_evenings else t("No games have counted yet."),
        _evenings(t, stats) if stats.all_evenings else None,
        _titles(t, stats) if stats.titles else None,
        _company(t, stats),
        Divider() if stats.careers else None,
        *(_career(t, career, stats) for career in stats.careers),
        _progress(t, stats),
        _chart(t, charted, stats) if charted else None,
        "-# " + t("Ratings and streaks are being recounted, so look again soon.") if stats.is_recounting else None,
        *packed_rows(charts if len(charts) > 1 else ()),
        *rows([Button(t("Past games"), custom_id("history", stats.user_id, 0))]),
    )


def puzzles_only_screen(t: Language, solver: Solver) -> Screen:
    """For somebody who has no games here."""
    return Screen.of(_puzzles(t, solver), t("No games have counted yet."))


def _style(is_chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if is_chosen else ButtonStyle.secondary


def _fact(label: str, value: object) -> str:
    return f"**{label}** · {value}"


def _wins(t: Language, won: int, games: int) -> str:
    return t.plural("won {won} of {count} game", "won {won} of {count} games", games, won=won)


def _record(t: Language, stats: Stats) -> str:
    def total(field: str) -> int:
        return sum(getattr(career, field) for career in stats.careers)

    won, lost = total("won"), total("lost")
    return lines(
        _fact(t("Games"), won + lost),
        _fact(t("With real cards"), stats.with_real_cards) if stats.with_real_cards else None,
        _fact(t("Wins"), f"{won} ({format_percent(won / (won + lost), locale=t.code)})") if won + lost else None,
        _fact(t("Ended or abandoned"), total("unfinished")) if total("unfinished") else None,
        _fact(t("Wins in a row"), t("{now} now, {best} at best", now=stats.streak, best=stats.best_streak)),
        _fact(t("Declarations"), total("declarations")),
        *(_fact(win_name(win), total(win.value)) for win in SPECIAL_WINS),
    )


def _evenings(t: Language, stats: Stats) -> str:
    periods = {t("Season {number}", number=stats.season): stats.season_evenings}
    if stats.all_evenings != stats.season_evenings:
        periods[t("All time")] = stats.all_evenings
    told = (
        f"{period} · {SEASON_POINTS}{line.points} · " + t("won {won} of {games}", won=line.won, games=line.played)
        for period, line in periods.items()
        if line
    )
    return lines(f"**{t('Evenings')}**", *told)


def _titles(t: Language, stats: Stats) -> str:
    latest = " · ".join(title_name(t, title) for title in stats.titles[:TITLES_NAMED])
    return lines(_fact("🏆 " + t("Tournaments won"), len(stats.titles)), f"-# {latest}")


def _company(t: Language, stats: Stats) -> str:
    facts = []
    meetings = (stats.best_partner, stats.toughest_rival)
    others = list(dict.fromkeys(each.name for each in meetings if each))
    own, *apart = map(escaped, names_of(t, [stats.name, *others]))
    names = dict(zip(others, apart, strict=True))
    if partner := stats.best_partner:
        facts += [_fact(t("Best partner"), names[partner.name]), f"-# {_together(t, partner)}"]
    if rival := stats.toughest_rival:
        facts += [_fact(t("Toughest rival"), names[rival.name]), f"-# {_against(t, rival, own)}"]
    if (met := stats.head_to_head) and met.beat + met.lost_to:
        score = t("you {yours}, {name} {theirs}", yours=met.beat, name=own, theirs=met.lost_to)
        facts.append(_fact(t("Head to head"), score))
    if met and met.together:
        facts.append(_fact(t("As your partner"), _together(t, met)))
    return lines(*facts)


def _together(t: Language, meeting: Meeting) -> str:
    return _wins(t, meeting.won_together, meeting.together)


def _against(t: Language, rival: Meeting, name: str) -> str:
    games = rival.beat + rival.lost_to
    return t.plural(
        "beat {name} in {lost} of {count} game",
        "beat {name} in {lost} of {count} games",
        games,
        name=name,
        lost=rival.lost_to,
    )


def _career(t: Language, career: Career, stats: Stats) -> str:
    ratings = stats.ratings.get(career.kind)
    details = [_wins(t, career.won, career.won + career.lost)]
    if career.deals:
        average = format_decimal(career.points / career.deals, "0.0", locale=t.code)
        details.append(t("{average} points a deal", average=average))
    rating = t("rating {rating}", rating=ratings[-1]) if ratings else t("not rated")
    return lines(_fact(game_name(t, career.kind), rating), *(f"-# {detail}" for detail in details))


def _progress(t: Language, stats: Stats) -> str:
    met = ((name, stats.against_computers.get(level)) for level, name in LEVELS.items())
    return lines(
        *(_fact(t(name), t("won {won} of {games}", won=record[0], games=record[1])) for name, record in met if record),
        _puzzles(t, stats.solver) if stats.solver else None,
        _fact(t("Last review"), t("{points} points lost a deal", points=t.decimal(stats.points_lost[-1])))
        if stats.points_lost
        else None,
    )


def _puzzles(t: Language, solver: Solver) -> str:
    told = N_("{solved} of {tried} solved · {now} in a row, {best} at best")
    figures = t(told, solved=solver.solved, tried=solver.tried, now=solver.streak, best=solver.best_streak)
    return lines(_fact(t("Puzzles"), t("rating {rating}", rating=solver.rating)), f"-# {figures}")


def _chart(t: Language, kind: str, stats: Stats) -> Art:
    if kind == POINTS_LOST:
        lost = stats.points_lost
        across = t("Reviewed games")
        return Art.of(chart_picture, t, t("Points lost a deal"), lost, x_label=across, span=(0, int(max(lost)) + 1))
    ratings = stats.ratings[kind]
    title = t("Rating at {game}", game=game_name(t, kind))
    across = t.plural("The last {count} rated game", "The last {count} rated games", len(ratings) - 1)
    return Art.of(chart_picture, t, title, ratings, x_label=across)
