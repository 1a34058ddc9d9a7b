"""The menu: by itself, with a greeting, and its second page."""

from __future__ import annotations

from dataclasses import dataclass

from discord import ButtonStyle

from bot.cellar import ALL, Period
from bot.text.translations import Language
from cogs.ui.blocks import Block, Button, Row, Screen, custom_id, lines
from cogs.ui.fitting import packed_rows

TITLE = "### 🍷 Tressette"


@dataclass(frozen=True, slots=True)
class Offer:
    """What works where a menu is shown, for whoever sees it."""

    table: bool = True  # one that others could join
    server: bool = True  # what needs the bot as a member
    mentions: bool = True
    reports: bool = False
    setup: bool = False


def menu_screen(t: Language, *, table: bool = True) -> Screen:
    where = None if table else "-# " + t("To play with friends, use `/tressette help` where they are.")
    return Screen.of(
        lines(TITLE, t("New to the game? **Learn** takes five minutes."), where), *menu_rows(t, table=table)
    )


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


def menu_rows(t: Language, *, table: bool = True) -> list[Row]:
    """Each button answers with a new private message, so these can stand on a public one."""
    play = Button(t("Play"), custom_id("new"), ButtonStyle.primary) if table else None
    alone = Button(t("Play alone"), custom_id("solo"), ButtonStyle.secondary if table else ButtonStyle.primary)
    bottles = Button(t("Bottles"), custom_id("board", 0, Period.SEASON, False, ALL, 0))  # a board that is nobody's
    return [
        *packed_rows([play, alone, Button(t("Daily deal"), custom_id("daily"))]),
        *packed_rows([Button(t("Learn"), custom_id("lesson")), bottles, Button(t("More…"), custom_id("menumore"))]),
    ]


def more_screen(t: Language, offer: Offer) -> Screen:
    sections: dict[str, list[Button | None]] = {
        t("To play"): [
            Button(t("Puzzle"), custom_id("puzzle")),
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
        blocks += [f"**{title}**", *packed_rows(buttons)]
    return Screen.of(*blocks, "-# " + t("Mention me or write to me, and this menu comes back."))
