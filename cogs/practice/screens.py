"""How a position that was tried again has ended, beside how it ended in the game."""

from __future__ import annotations

from typing import NamedTuple

from discord import ButtonStyle

from bot.engine import Move, parse_move
from bot.table import Scene
from bot.text.translations import N_, Language
from cogs.ui.blocks import BAIZE, GREY, Button, Screen, custom_id, lines, rows
from cogs.ui.controls import move_name
from cogs.ui.fitting import small
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, seat_names


class Original(NamedTuple):
    """The position in its own game, and what came of it. The practice table keeps it as its occasion's key."""

    game_id: str
    deal: int
    moves_before: int
    move: Move
    points: int | None  # None if the game ended before the deal was counted

    @property
    def key(self) -> str:
        return ":".join("" if part is None else str(part) for part in self)

    @classmethod
    def of(cls, key: str) -> Original:
        game_id, deal, moves_before, move, points = key.split(":")
        return cls(game_id, int(deal), int(moves_before), parse_move(move), int(points) if points else None)


def opening_notice(t: Language, original: Original) -> str:
    return t("Practice, for no bottles. In the game: {move}.", move=move_name(t, original.move))


def practice_screen(t: Language, faces: Faces, scene: Scene) -> Screen:
    view, original = scene.view, Original.of(scene.occasion.key)
    assert view is not None
    if view.settlement is None or scene.seat is None:
        return Screen.of(t("This try was given up."), colour=GREY)
    narrator, points = Narrator(t, faces, view, seat_names(t, scene.chairs)), view.settlement.points
    now, then, move = points[view.side_of(scene.seat)], original.points, move_name(t, original.move)
    if then is None:
        headline, before = N_("The deal is over."), t("The game ended before this deal was counted.")
    else:
        gain = then - now if view.variant.points_are_bad else now - then
        headline = N_("Better than in the game") if gain > 0 else N_("Worse than in the game")
        headline = headline if gain else N_("The same as in the game")
        before = t("Points in the game: **{points}** ({move})", points=then, move=move)
    again = custom_id("tryagain", original.game_id, original.deal, original.moves_before)
    review = custom_id("reviewpage", original.game_id, 2 * original.deal - 1, scene.seat)
    return Screen.of(
        lines(narrator.last_trick(), narrator.count()),
        lines(
            f"### {t(headline)}",
            t("Points this time: **{points}**", points=now),
            before,
            *small(t("One try proves little: the coach weighs a card over hundreds of possible deals.")),
        ),
        *rows([Button(t("Try again"), again, ButtonStyle.success), Button(t("Review"), review)]),
        colour=BAIZE,
    )
