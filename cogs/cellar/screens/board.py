"""The leaderboards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.cellar import ALL, Board, Entry, Member, Period, Ranking
from bot.cellar.boards import Rated, RatingBoard
from bot.cellar.evenings import EveningBoard, Regular
from bot.engine import VARIANTS
from bot.pictures import shelves_picture
from bot.pictures.shelves import MAX_SHELVES
from bot.text.translations import N_, Language
from bot.text.words import game_name
from cogs.cellar.screens.parts import BOTTLE, casual_legend, names_of, shelf_count
from cogs.ui.blocks import Art, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.paging import page_note, pager
from cogs.ui.text import BOARD_NAME_LENGTH, SEASON_POINTS, board_line, escaped, timestamp

PERIODS = {Period.SEASON: N_("This season"), Period.MONTH: N_("This month"), Period.ALL_TIME: N_("All time")}
ALL_GAMES = N_("All games")
PARTNER_NAME_LENGTH = 8  # two of which fit on a line

Names = Mapping[Member, str]


def board_screen(t: Language, board: Board, viewer: int) -> Screen:
    ranking = board.ranking
    title = _period_name(t, ranking, board.season)
    ends_at = board.season_ends_at if ranking.period is Period.SEASON else None
    shown = [*board.entries, *([board.own] if board.own else [])]
    owners = (owner for entry in shown for owner in entry.shelf.owners)
    names = _names(t, owners, PARTNER_NAME_LENGTH if ranking.pairs else BOARD_NAME_LENGTH)

    def line(entry: Entry) -> str:
        who = " & ".join(escaped(names[owner]) for owner in entry.shelf.owners)
        return board_line(
            entry.place, who, shelf_count(entry.shelf.bottles, entry.shelf.casual), is_own=entry == board.own
        )

    others = replace(ranking, pairs=not ranking.pairs)
    return Screen.of(
        lines(
            f"## {BOTTLE} " + t("The cellar"),
            f"-# {title} · {_kind_name(t, ranking.kind)}",
            "-# " + t("The season ends {when}.", when=timestamp(ends_at)) if ends_at else None,
        ),
        _picture(t, board, title, names),
        lines(*map(line, board.entries)) or _nothing_yet(t, ranking),
        lines(
            lines("⋯", line(board.own)) if board.own and board.own not in board.entries else None,
            casual_legend(t) if any(entry.shelf.casual for entry in shown) else None,
            page_note(t, board.page, board.pages),
        ),
        *rows(pager(t, board.page, board.pages, lambda page: _board_id(viewer, ranking, page))),
        *_choices(t, ranking, viewer),
        *packed_rows(
            [
                Button(t("Players") if ranking.pairs else t("Partnerships"), _board_id(viewer, others, 0)),
                Button(t("By rating"), custom_id("ratings", viewer, ranking.kind, 0)),
                Button(t("Evenings"), custom_id("evenings", viewer, ranking.kind, ranking.period))
                if board.has_hall
                else None,
                Button(t("Hall of fame"), custom_id("fame")) if board.has_hall else None,
            ]
        ),
    )


def ratings_screen(t: Language, board: RatingBoard, viewer: int) -> Screen:
    names = _names(t, (each.member for each in (*board.entries, board.own) if each), BOARD_NAME_LENGTH)

    def line(rated: Rated) -> str:
        return board_line(rated.place, escaped(names[rated.member]), f"· {rated.rating}", is_own=rated == board.own)

    own = lines("⋯", line(board.own)) if board.own and board.own not in board.entries else None
    kinds = tuple(Option(game_name(t, kind), kind, chosen=kind == board.kind) for kind in VARIANTS)
    return Screen.of(
        lines(f"## {BOTTLE} " + t("The cellar"), "-# " + t("Rating at {game}", game=game_name(t, board.kind))),
        lines(*map(line, board.entries)) or t("Nobody has a rating at this game yet: it takes a person on every side."),
        lines(own, page_note(t, board.page, board.pages)),
        *rows(pager(t, board.page, board.pages, lambda page: custom_id("ratings", viewer, board.kind, page))),
        Select(custom_id("ratings", viewer), t("Which game"), kinds),
        *rows([Button(t("By bottles"), _board_id(viewer, Ranking(), 0))]),
    )


def evenings_screen(t: Language, board: EveningBoard, viewer: int) -> Screen:
    ranking = board.ranking
    names = _names(t, (each.member for each in (*board.entries, board.own) if each), BOARD_NAME_LENGTH)

    def line(each: Regular) -> str:
        figures = f"{SEASON_POINTS}{each.points} · {each.won}/{each.played}"
        return board_line(each.place, escaped(names[each.member]), figures, is_own=each == board.own)

    def page_id(*period_and_page: object) -> str:
        return custom_id("evenings", viewer, ranking.kind, *period_and_page)

    how = t("An evening gives each finisher a point, and one more for everybody who finished below them.")
    legend = f"-# {SEASON_POINTS} {t('Points · evenings won/played')}" if board.entries else None
    return Screen.of(
        lines(
            f"## {SEASON_POINTS} " + t("Evenings"),
            f"-# {_period_name(t, ranking, board.season)} · {_kind_name(t, ranking.kind)}",
        ),
        lines(*map(line, board.entries)) or t("No evening has been finished yet. `/tressette tournament` opens one."),
        lines("⋯", line(board.own)) if board.own and board.own not in board.entries else None,
        lines(legend, f"-# {how}", page_note(t, board.page, board.pages)),
        *rows(pager(t, board.page, board.pages, lambda page: page_id(ranking.period, page))),
        Select(page_id(), t("When"), _periods(t, ranking)),
        *rows([Button(t("By bottles"), _board_id(viewer, ranking, 0))]),
    )


def _period_name(t: Language, ranking: Ranking, season: int) -> str:
    return t("Season {number}", number=season) if ranking.period is Period.SEASON else t(PERIODS[ranking.period])


def _periods(t: Language, ranking: Ranking) -> tuple[Option, ...]:
    return tuple(Option(t(name), period, chosen=period is ranking.period) for period, name in PERIODS.items())


def _board_id(viewer: int, ranking: Ranking, page: int) -> str:
    return custom_id("board", viewer, ranking.period, ranking.pairs, ranking.kind, page)


def _kind_name(t: Language, kind: str) -> str:
    return t(ALL_GAMES) if kind == ALL else game_name(t, kind)


def _choices(t: Language, ranking: Ranking, viewer: int) -> list[Select]:
    kinds = tuple(Option(_kind_name(t, kind), kind, chosen=kind == ranking.kind) for kind in (ALL, *VARIANTS))
    return [
        Select(custom_id("boardperiod", viewer, ranking.pairs, ranking.kind), t("When"), _periods(t, ranking)),
        Select(custom_id("boardkind", viewer, ranking.period, ranking.pairs), t("Which game"), kinds),
    ]


def _names(t: Language, members: Iterable[Member], limit: int) -> Names:
    """In the order in which they first played, so that the same one of two namesakes gets the number on any page."""
    people = sorted(set(members), key=lambda member: member.id)
    return dict(zip(people, names_of(t, [member.name for member in people], limit), strict=True))


def _nothing_yet(t: Language, ranking: Ranking) -> str:
    if ranking.pairs:
        return t("No two people have won a bottle together here yet.")
    return t("The shelves are empty. Win a game, and your bottle goes here.")


def _picture(t: Language, board: Board, title: str, names: Names) -> Art | None:
    shelves = tuple(
        (entry.place, " & ".join(names[owner] for owner in entry.shelf.owners), entry.shelf.bottles)
        for entry in board.entries[:MAX_SHELVES]
        if entry.place
    )
    return Art.of(shelves_picture, t, title, shelves) if shelves and board.page == 0 else None
