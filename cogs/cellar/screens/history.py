"""Past games."""

from __future__ import annotations

from collections.abc import Iterator

from bot.cellar import History, Played, ResultRow, StoredGame, Verdict
from bot.cellar.archive import seated
from bot.computer import Level
from bot.engine import VARIANTS, Win
from bot.text.translations import Language
from bot.text.words import game_name, told_apart, win_name
from cogs.cellar.screens.parts import BOTTLE, COMPUTER, named
from cogs.ui.blocks import GREY, Block, Button, Download, Screen, custom_id, lines, rows
from cogs.ui.paging import page_note, pager
from cogs.ui.terms import LEVELS, OCCASIONS
from cogs.ui.text import escaped, timestamp

NAME_LENGTH = 14


def history_screen(t: Language, history: History) -> Screen:
    """Of a history that has games."""
    name = next(member.name for member, _ in history.games[0].people if member.user_id == history.user_id)
    return Screen.of(
        lines("## " + t("Past games"), f"-# {named(t, name)}"),
        *(block for played in history.games for block in _game(t, played, history.user_id)),
        page_note(t, history.page, history.pages),
        *rows(pager(t, history.page, history.pages, lambda page: custom_id("history", history.user_id, page))),
    )


def record_screen(t: Language, game: StoredGame) -> Screen:
    return Screen.of(
        t("This record holds every move, and `tressette replay` checks it."),
        Download(f"tressette-{game.id}.json", f"{game.record.dumps()}\n".encode()),
        colour=GREY,
    )


def game_summary(t: Language, played: Played) -> str:
    """Each side with its score, and what a manager needs to name the game."""
    game, people = played.game, seated(played, erased=t("Former player"))
    names = told_apart(t, people, NAME_LENGTH)

    def who(seat: int) -> str:
        return escaped(names[seat]) + (f" {COMPUTER}" if people[seat] is None else "")

    if game.with_real_cards:
        named_seats = [result.seat for _, result in played.people]
        winners = " & ".join(who(seat) for seat in named_seats if seat in game.winners)
        losers = " & ".join(who(seat) for seat in named_seats if seat not in game.winners)
        results = [f"{winners} · **{t('Win')}**", f"{losers} · {t('Loss')}"]
    else:
        sides = zip(VARIANTS[game.kind].sides(game.seats), game.score, strict=True)
        results = [f"{' & '.join(map(who, side))} · **{score}**" for side, score in sides]
    return lines(
        *results,
        f"-# {game_name(t, game.kind)} · {timestamp(game.ended_at, 'd')}",
        "-# " + t("Game id: {id}", id=escaped(game.id, 100)),
    )


def _game(t: Language, played: Played, user_id: int) -> Iterator[Block]:
    game = played.game
    result = next(result for member, result in played.people if member.user_id == user_id)
    yield lines(_headline(t, played, result), game_summary(t, played))
    if game.with_real_cards:
        return
    review = Button(t("Review"), custom_id("review", game.id)) if game.deals or game.win else None
    yield from rows([Button(t("Download the record"), custom_id("record", game.id)), review])


def _headline(t: Language, played: Played, result: ResultRow) -> str:
    game = played.game
    parts = [
        f"**{_verdict(t, played, result)}**",
        win_name(Win(game.win)) if game.win not in (None, Win.GAME) else None,
        f"{BOTTLE}{result.bottles}" if result.bottles else None,
        t("With real cards") if game.with_real_cards else None,
        t(OCCASIONS[game.occasion]) if game.occasion in OCCASIONS else None,
        t(LEVELS[Level(game.level)]) if None in seated(played) and not game.with_real_cards else None,
        t("Not counted") if not game.counts else None if game.ranked else t("Unranked"),
    ]
    headline = " · ".join(filter(None, parts))
    return f"~~{headline}~~ · " + t("Void") if game.voided else headline


def _verdict(t: Language, played: Played, result: ResultRow) -> str:
    if result.verdict == Verdict.WON:
        return t("Win")
    if result.verdict == Verdict.LOST:
        return t("Loss by leaving") if result.forfeited else t("Loss")
    return t("Played in part") if played.game.win else t("Not finished")
