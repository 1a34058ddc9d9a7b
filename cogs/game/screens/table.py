"""The public table: one message a deal, which stays as its account."""

from discord import ButtonStyle

from bot.engine import Phase
from bot.pictures import table_picture
from bot.table import Scene
from bot.translations import Language
from bot.words import game_name
from cogs.ui.blocks import BAIZE, GREY, Art, Button, Divider, Screen, custom_id, lines, rows
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, seat_labels, seat_names, timestamp


def my_hand(t: Language, scene: Scene) -> Button:
    return Button(t("My hand"), custom_id("hand", scene.id), ButtonStyle.primary, "🃏")


def status(t: Language, scene: Scene, narrator: Narrator) -> str | None:
    """Whose turn it is, and until when."""
    if scene.is_paused:
        return "⏸️ " + t("Paused until somebody comes back")
    waiting = narrator.waiting()
    return waiting and f"⏳ {waiting}{deadline(t, scene)}"


def deadline(t: Language, scene: Scene) -> str:
    return "\n-# " + t("Time is up {when}", when=timestamp(scene.deadline)) if scene.deadline else ""


def table_screen(t: Language, faces: Faces, scene: Scene) -> Screen:
    view = scene.view
    assert view is not None
    narrator = Narrator(t, faces, view, seat_names(t, scene.chairs))
    in_play = view.phase is not Phase.OVER and scene.ending is None
    open_seat = in_play and any(chair.computer for chair in scene.chairs)
    if in_play:
        foot = lines(narrator.stock(), narrator.this_trick(), status(t, scene, narrator))
    else:
        foot = lines(narrator.this_trick(), narrator.count(), narrator.gains())
    return Screen.of(
        lines(f"**{game_name(t, scene.setup.game)}** · {narrator.progress()}", narrator.score()),
        Art.of(table_picture, t, view, seat_labels(t, scene.chairs)),
        lines(narrator.auction(), *(f"📣 **{told}**" for told in narrator.declarations())),
        narrator.last_trick() if scene.setup.purist and in_play else narrator.all_tricks(),
        Divider() if foot else None,
        foot,
        *rows(
            [
                my_hand(t, scene) if scene.ending is None else None,
                Button(t("Take a seat"), custom_id("offer", scene.id)) if open_seat else None,
            ]
        ),
        colour=BAIZE if in_play else GREY,
    )
