"""The hall of fame, and the end of a season."""

from __future__ import annotations

from collections.abc import Sequence

from bot.cellar import Hall, Season
from bot.cellar.hall import LINES_A_PAGE, NAMES_A_LINE
from bot.pictures import shelves_picture
from bot.pictures.shelves import MAX_SHELVES
from bot.text.translations import Language
from bot.text.words import bottles
from cogs.cellar.screens.parts import BOTTLE, names_of, title_name
from cogs.ui.blocks import GOLD, Art, Button, Screen, custom_id, lines, rows
from cogs.ui.paging import page_note, pager
from cogs.ui.text import SEASON_POINTS, escaped

CHAMPIONS_ANNOUNCED = LINES_A_PAGE * NAMES_A_LINE  # as many as fit in a message; the hall has any more
LEADERS_ANNOUNCED = NAMES_A_LINE


def hall_screen(t: Language, hall: Hall) -> Screen:
    tournaments = (f"**{title_name(t, won.title)}** · {_listed(t, won.champions)}" for won in hall.tournaments)
    return Screen.of(
        "## 🏆 " + t("Hall of fame"),
        lines(*(_season_line(t, season) for season in hall.seasons)),
        lines(*tournaments),
        None if hall.seasons or hall.tournaments else t("No season has been closed yet."),
        page_note(t, hall.page, hall.pages),
        *rows(pager(t, hall.page, hall.pages, lambda page: custom_id("famepage", page))),
        colour=GOLD,
    )


def season_screen(t: Language, season: Season) -> Screen:
    """The public announcement of a season's champions."""
    title, who, won = t("Season {number}", number=season.number), season.champions, bottles(t, season.bottles)
    shelves = tuple((1, name, season.bottles) for name in names_of(t, who[:MAX_SHELVES]))
    if len(who) == 1:
        verdict = t("**{name}** takes the title with {bottles}.", name=_listed(t, who), bottles=won)
    elif who:
        verdict = t("**{names}** share the title with {bottles} each.", names=_listed(t, who), bottles=won)
    else:
        verdict = t("Nobody won a ranked bottle.")
    return Screen.of(
        lines("## 🏆 " + t("Season {number} is over", number=season.number), verdict),
        # A picture of only some of them would put those above the rest.
        Art.of(shelves_picture, t, title, shelves) if 0 < len(who) <= MAX_SHELVES else None,
        _regulars(t, season) if season.regulars else None,
        t("Season {number} begins now. Ratings and all-time bottles carry on.", number=season.number + 1),
        *rows([Button(t("Hall of fame"), custom_id("fame"))]),
        colour=GOLD,
    )


def _regulars(t: Language, season: Season) -> str:
    points = t.plural("{count} point", "{count} points", season.points)
    told = t(
        "First in the table of evenings, with {points}: **{names}**.",
        points=points,
        names=_listed(t, season.regulars, LEADERS_ANNOUNCED),
    )
    return f"{SEASON_POINTS} {told}"


def _season_line(t: Language, season: Season) -> str:
    title = t("Season {number}", number=season.number)
    if season.regulars:
        return f"**{title}** · {t('Evenings')} · {_listed(t, season.regulars)} {SEASON_POINTS}{season.points}"
    if not season.champions:
        return f"**{title}** · " + t("No champion")
    return f"**{title}** · {_listed(t, season.champions)} {BOTTLE}{season.bottles}"


def _listed(t: Language, champions: Sequence[str | None], most: int = CHAMPIONS_ANNOUNCED) -> str:
    names = [escaped(name) for name in names_of(t, champions[:most])]
    if more := len(champions) - len(names):
        names.append(t.plural("{count} other", "{count} others", more))
    return t.listing(names)
