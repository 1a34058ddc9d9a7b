"""What is stored about a person, and the ways to get it or erase it."""

from __future__ import annotations

from discord import ButtonStyle

from bot.cellar import KEPT_DAYS
from bot.text.translations import Language
from cogs.ui.blocks import GREY, Button, Screen, custom_id, lines, rows
from cogs.ui.confirming import confirmation


def privacy_screen(t: Language) -> Screen:
    stored = (
        t("Your Discord id, and your name in each server, DM or group where you have played."),
        t("The games you sat in: every move, any word you cut with, and your results, bottles and ratings."),
        t("Games with real cards that you reported, or that a report names you in."),
        t("Your preferences, paused solo games, daily results, tournament entries and requests to be notified."),
        t("Your answers to puzzles, your puzzle rating, and the mistakes that are to come back to you."),
        t("Log entries about bottles that a manager gave you or took, and about what you did as a manager."),
    )
    buttons = [
        Button(t("Get my data"), custom_id("mydata"), ButtonStyle.primary),
        Button(t("Erase me"), custom_id("askerase"), ButtonStyle.danger),
    ]
    return Screen.of(
        lines("## " + t("Your data"), t("This bot stores:"), *(f"- {each}" for each in stored)),
        t("It keeps nothing you write in chat. A server's members see its results, and its managers can export them."),
        t("A server's data is deleted {days} days after the bot is removed from it.", days=KEPT_DAYS),
        t("A DM, a group or a server without the bot is forgotten a year after its last game."),
        *rows(buttons),
        colour=GREY,
    )


def erase_question(t: Language, user_id: int) -> Screen:
    return confirmation(
        t,
        "### " + t("Erase you everywhere?"),
        t("You leave any table where you are seated, and lose your bottles, ratings and history. It cannot be undone."),
        t(
            "The games stay for the others who played them, without your id or name. "
            "Messages already posted in Discord stay as they are."
        ),
        yes=Button(t("Erase me for good"), custom_id("erase", user_id)),
        back=custom_id("privacy"),
    )


def erased_screen(t: Language) -> Screen:
    return Screen.of(t("Your id and name are erased. If you play again, you start afresh."), colour=GREY)
