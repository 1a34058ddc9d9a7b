"""The menu: by itself, as a greeting and as the panel; its second page; and the daily post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.cellar import ALL, Board, Period
from bot.daily.service import Standing
from bot.table import Scene
from bot.text.translations import N_, Language
from bot.text.words import bottles, game_name, told_apart
from bot.tournament.state import Tournament
from cogs.ui.blocks import Block, Button, Row, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.text import BOARD_NAME_LENGTH, escaped, link_to, timestamp

TITLE = "### 🍷 Tressette"
WELCOME = N_("New to the game? **Learn** takes five minutes.")
MEDALS = "🥇🥈🥉"
MOST_LEADERS = 3  # who are named


@dataclass(frozen=True, slots=True)
class Offer:
    """What works where a menu is shown, for whoever sees it."""

    table: bool = True  # one that others could join
    server: bool = True  # what needs the bot as a member
    mentions: bool = True
    reports: bool = False
    setup: bool = False


@dataclass(frozen=True, slots=True)
class News:
    """How things stand in a server."""

    season: Board
    evening: Tournament | None  # the next


def menu_screen(t: Language, *, table: bool = True) -> Screen:
    where = None if table else "-# " + t("To play with friends, use `/tressette help` where they are.")
    return Screen.of(lines(TITLE, t(WELCOME), where), *menu_rows(t, table=table))


def greeting_screen(t: Language) -> Screen:
    about = t(
        "Tressette is an Italian card game of tricks, played by two pairs of partners. The winners earn a bottle of"
        " wine, and computers fill any empty seat."
    )
    return Screen.of(
        lines(TITLE, about),
        *menu_rows(t),
        *packed_rows([Button(t("Set up (managers)"), custom_id("setup"), emoji="⚙️")]),
    )


def panel_screen(t: Language, news: News, lobbies: Sequence[Scene]) -> Screen:
    seats = [_free_seats(t, scene) for scene in lobbies] or [t("Nobody is waiting for players")]
    return Screen.of(lines(TITLE, t(WELCOME)), lines(*(f"🪑 {each}" for each in seats), *_news(t, news)), *menu_rows(t))


def daily_post_screen(t: Language, podium: Sequence[Standing], news: News) -> Screen:
    names = told_apart(t, [each.person.name for each in podium], BOARD_NAME_LENGTH)
    steps = (
        f"{MEDALS[each.place - 1]} {escaped(name)} · {t.plural('{count} point', '{count} points', each.points)}"
        for each, name in zip(podium, names, strict=True)
    )
    return Screen.of(
        lines("### 📅 " + t("Yesterday's daily deal"), *steps, None if podium else t("Nobody played it.")),
        lines(*_news(t, news)),
        *packed_rows([Button(t("Play today's deal"), custom_id("daily"), ButtonStyle.primary), _puzzle(t)]),
    )


def menu_rows(t: Language, *, table: bool = True) -> list[Row]:
    """Each button answers with a new private message, so these can stand on a public one."""
    play = Button(t("Play"), custom_id("new"), ButtonStyle.primary) if table else None
    alone = Button(t("Play alone"), custom_id("solo"), ButtonStyle.secondary if table else ButtonStyle.primary)
    board = Button(t("Bottles"), custom_id("board", 0, Period.SEASON, False, ALL, 0))  # a board that is nobody's
    return [
        *packed_rows([play, alone, Button(t("Daily deal"), custom_id("daily"))]),
        *packed_rows([Button(t("Learn"), custom_id("lesson")), board, Button(t("More…"), custom_id("menumore"))]),
    ]


def more_screen(t: Language, offer: Offer) -> Screen:
    sections: dict[str, list[Button | None]] = {
        t("To play"): [
            _puzzle(t),
            Button(t("Tournaments"), custom_id("tournaments")) if offer.server else None,
            Button(t("How to play"), custom_id("howto")),
            Button(t("Report a game"), custom_id("report")) if offer.reports else None,
        ],
        t("Your games"): [
            Button(t("Under way"), custom_id("tables")),
            Button(t("History"), custom_id("myhistory")),
            Button(t("Statistics"), custom_id("mystats")),
        ],
        t("Settings"): [
            Button(t("Mentions"), custom_id("mentions")) if offer.mentions else None,
            Button(t("Preferences"), custom_id("preferences")),
            Button(t("Privacy"), custom_id("myprivacy")),
            Button(t("Set up this server"), custom_id("setup")) if offer.setup else None,
        ],
    }
    blocks: list[Block] = []
    for title, buttons in sections.items():
        blocks += [f"**{title}**", *rows(buttons)]
    if offer.mentions:
        return Screen.of(*blocks, "-# " + t("Mention me or write to me, and this menu comes back."))
    return Screen.of(*blocks, "-# " + t("`/tressette help` brings this menu back."))


def _puzzle(t: Language) -> Button:
    return Button(t("Puzzle"), custom_id("puzzle"))


def _free_seats(t: Language, scene: Scene) -> str:
    free = t.plural("{count} free seat", "{count} free seats", sum(chair.person is None for chair in scene.chairs))
    return f"[{game_name(t, scene.setup.game)}]({link_to(scene.place)}): {free}"


def _news(t: Language, news: News) -> Iterator[str]:
    if shelves := [entry.shelf for entry in news.season.entries if entry.place == 1]:
        names = [escaped(name) for name in told_apart(t, [each.owners[0].name for each in shelves], BOARD_NAME_LENGTH)]
        leaders = t.listing(names) if len(names) <= MOST_LEADERS else t("{name} and others", name=names[0])
        count = bottles(t, shelves[0].bottles)
        yield "👑 " + t("Top of the season: {names}, {bottles}", names=f"**{leaders}**", bottles=count)
    if (evening := news.evening) and evening.starts_at:
        when, where = timestamp(evening.starts_at, "F"), f"<#{evening.channel_id}>"
        yield "🗓️ " + t("Next evening: {when}, in {channel}", when=when, channel=where)
