"""The leaderboard, the hall of fame and the end of a season."""

from __future__ import annotations

from dataclasses import replace

from bot.cellar import Board, Entry, Hall, Period, Ranking, Season
from bot.engine import VARIANTS
from bot.pictures import shelves_picture
from bot.translations import N_, Language
from bot.words import bottles, game_name, plain_name
from cogs.cellar.screens.parts import BOTTLE, casual_legend, named, page_note, pager, shelf_count
from cogs.ui.blocks import GOLD, Art, Button, Option, Screen, Select, custom_id, lines, rows
from data.cellar import ALL

PERIODS = {Period.SEASON: N_("This season"), Period.MONTH: N_("This month"), Period.ALL_TIME: N_("All time")}
ALL_GAMES = N_("All games")
SHELVES_IN_THE_PICTURE = 5
CHAMPIONS_NAMED = 4
# What fits on one line of a phone beside a place and the bottles.
NAME_LENGTH, PARTNER_NAME_LENGTH = 14, 8


def board_screen(t: Language, board: Board, viewer: int) -> Screen:
    ranking = board.ranking
    title = t("Season {number}", number=board.season) if ranking.period is Period.SEASON else t(PERIODS[ranking.period])
    shown = [*board.entries, *([board.own] if board.own else [])]
    return Screen.of(
        lines(f"## {BOTTLE} " + t("The cellar"), f"-# {title} · {_kind_name(t, ranking.kind)}"),
        _picture(t, board, title),
        lines(*(_line(t, entry, entry == board.own) for entry in board.entries)) or _nothing_yet(t, ranking),
        lines(
            _own_place(t, board),
            casual_legend(t) if any(entry.shelf.casual for entry in shown) else None,
            page_note(t, board.page, board.pages),
        ),
        *rows(pager(t, board.page, board.pages, lambda page: _board_id(viewer, ranking, page))),
        *_choices(t, ranking, viewer),
        *rows(
            [
                Button(
                    t("Players") if ranking.pairs else t("Partnerships"),
                    _board_id(viewer, replace(ranking, pairs=not ranking.pairs), 0),
                ),
                Button(t("Hall of fame"), custom_id("fame")) if board.season > 1 else None,
            ]
        ),
    )


def hall_screen(t: Language, hall: Hall) -> Screen:
    return Screen.of(
        "## 🏆 " + t("Hall of fame"),
        lines(*(_season_line(t, season) for season in hall.seasons)) or t("No season has been closed yet."),
        page_note(t, hall.page, hall.pages),
        *rows(pager(t, hall.page, hall.pages, lambda page: custom_id("famepage", page))),
        colour=GOLD,
    )


def season_screen(t: Language, season: Season) -> Screen:
    """The public announcement of a season's champions."""
    title = t("Season {number}", number=season.number)
    shelves = tuple((1, name or t("Former player"), season.bottles) for name in season.champions)
    if len(shelves) == 1:
        verdict = t("**{name}** takes the title with {bottles}.", name=_champions(t, season), bottles=_won(t, season))
    elif shelves:
        verdict = t(
            "**{names}** share the title with {bottles} each.", names=_champions(t, season), bottles=_won(t, season)
        )
    else:
        verdict = t("Nobody won a ranked bottle, so it has no champion.")
    return Screen.of(
        lines("## 🏆 " + t("Season {number} is over", number=season.number), verdict),
        Art.of(shelves_picture, t, title, shelves[:SHELVES_IN_THE_PICTURE]) if shelves else None,
        t("Season {number} begins now. Ratings and all-time bottles carry on.", number=season.number + 1),
        *rows([Button(t("Hall of fame"), custom_id("fame"))]),
        colour=GOLD,
    )


def _board_id(viewer: int, ranking: Ranking, page: int) -> str:
    return custom_id("board", viewer, ranking.period, ranking.pairs, ranking.kind, page)


def _kind_name(t: Language, kind: str) -> str:
    return t(ALL_GAMES) if kind == ALL else game_name(t, kind)


def _choices(t: Language, ranking: Ranking, viewer: int) -> list[Select]:
    periods = tuple(Option(t(name), period, chosen=period is ranking.period) for period, name in PERIODS.items())
    kinds = tuple(Option(_kind_name(t, kind), kind, chosen=kind == ranking.kind) for kind in (ALL, *VARIANTS))
    return [
        Select(custom_id("boardperiod", viewer, ranking.pairs, ranking.kind), t("When"), periods),
        Select(custom_id("boardkind", viewer, ranking.period, ranking.pairs), t("Which game"), kinds),
    ]


def _line(t: Language, entry: Entry, is_own: bool) -> str:
    shelf = entry.shelf
    limit = NAME_LENGTH if len(shelf.owners) == 1 else PARTNER_NAME_LENGTH
    names = " & ".join(named(t, owner.name, limit) for owner in shelf.owners)
    # Escaped, or Discord would make a list of it and renumber the shared places.
    place = f"{entry.place}\\." if entry.place else "–"
    line = f"{place} {names} {shelf_count(shelf.bottles, shelf.casual)}"
    return f"**{line}**" if is_own else line


def _own_place(t: Language, board: Board) -> str | None:
    if not board.entries or board.own in board.entries:
        return None
    return lines("⋯", _line(t, board.own, True)) if board.own else "-# " + t("You have no bottles here yet.")


def _nothing_yet(t: Language, ranking: Ranking) -> str:
    if ranking.pairs:
        return t("No two people have won a bottle together here yet.")
    return t("The shelves are empty, so open a table with `/tressette new`.")


def _picture(t: Language, board: Board, title: str) -> Art | None:
    shelves = tuple(
        (entry.place, _picture_name(t, entry), entry.shelf.bottles)
        for entry in board.entries[:SHELVES_IN_THE_PICTURE]
        if entry.place
    )
    return Art.of(shelves_picture, t, title, shelves) if shelves and board.page == 0 else None


def _picture_name(t: Language, entry: Entry) -> str:
    names = [owner.name or t("Former player") for owner in entry.shelf.owners]
    return names[0] if len(names) == 1 else " & ".join(plain_name(name, PARTNER_NAME_LENGTH) for name in names)


def _season_line(t: Language, season: Season) -> str:
    title = t("Season {number}", number=season.number)
    if not season.champions:
        return f"**{title}** · " + t("No champion")
    return f"**{title}** · {_champions(t, season)} {BOTTLE}{season.bottles}"


def _champions(t: Language, season: Season) -> str:
    names = [named(t, name) for name in season.champions[:CHAMPIONS_NAMED]]
    if more := len(season.champions) - len(names):
        names.append(t.plural("{count} other", "{count} others", more))
    return t.listing(names)


def _won(t: Language, season: Season) -> str:
    return bottles(t, season.bottles)
