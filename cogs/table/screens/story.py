"""What the hand and the public table both tell: whose turn it is, and all that the picture shows, in words."""

from __future__ import annotations

from bot.engine import Phase
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.table import Scene
from bot.table.scene import Handover
from bot.text.translations import N_, Language
from cogs.ui.auction import bids, contract, exchange
from cogs.ui.blocks import Art, lines
from cogs.ui.fitting import line_count, small
from cogs.ui.narration import BRIEF_NAME_LENGTH, Narrator
from cogs.ui.phases import waiting
from cogs.ui.text import name_in, seat_labels, timestamp


def table_art(t: Language, scene: Scene) -> Art:
    """The table as the scene's viewer sees it. The picture turns by itself to a declaration, or to the count."""
    assert scene.view is not None
    tableau = Tableau.public if scene.seat is None else Tableau.from_seat
    return Art.of(tableau_picture, t, tableau(t, scene.view, seat_labels(t, scene.chairs)))


def status(scene: Scene, narrator: Narrator) -> str | None:
    """Whose turn it is."""
    if scene.is_paused:
        return "⏸️ " + narrator.t("Paused until somebody comes back")
    told = waiting(narrator)
    return told and f"⏳ {told}"


def with_trick(line: str | None, narrator: Narrator) -> str:
    """The cards follow, so that the line is true even while the picture is on its way. A wrap would split a card."""
    cards = narrator.cards_down()
    if not (line and cards):
        return line or " · ".join(cards)
    on_one_line = (f"{line} \N{NO-BREAK SPACE}{joint.join(cards)}" for joint in (" · ", " "))
    return next((each for each in on_one_line if line_count(each) == 1), lines(line, " · ".join(cards)))


def deadline(t: Language, scene: Scene) -> str | None:
    return t("Time is up {when}", when=timestamp(scene.deadline)) if scene.deadline and not scene.is_paused else None


def background(narrator: Narrator) -> str:
    """What has been said and shown before the play, which holds for the whole deal."""
    return lines(
        *small(bids(narrator), contract(narrator), exchange(narrator)),
        *(f"📣 {told}" for told in narrator.declarations()),
    )


def on_the_table(narrator: Narrator) -> str:
    """What lies there now, for a reader who has no picture."""
    if narrator.view.phase is Phase.OVER:
        return lines(narrator.this_trick(), narrator.count())
    return lines(*small(narrator.stock()), narrator.every_player())


def handover(t: Language, scene: Scene, change: Handover) -> str:
    went, came = (name_in(t, scene.chairs, change.seat, each, BRIEF_NAME_LENGTH) for each in (change.went, change.came))
    told = (
        N_("{came} has taken over from {went}") if change.came.person else N_("{went} has left, and {came} 🤖 plays on")
    )
    return "🔄 " + t(told, came=came, went=went)
