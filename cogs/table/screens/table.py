"""The public table: one message a deal, which stays as its account."""

from discord import ButtonStyle

from bot.engine import Phase
from bot.pictures import cards_picture
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from bot.table import Scene
from bot.table.place import Venue
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.auction import bids, contract, exchange
from cogs.ui.blocks import BAIZE, GREY, Art, Button, Divider, Screen, custom_id, lines, rows
from cogs.ui.fitting import small
from cogs.ui.narration import Narrator
from cogs.ui.text import Faces, seat_labels, seat_names, timestamp


def my_hand(t: Language, scene: Scene) -> Button:
    return Button(t("My hand"), custom_id("hand", scene.id), ButtonStyle.primary, "🃏")


def status(t: Language, scene: Scene, narrator: Narrator) -> str | None:
    """Whose turn it is."""
    if scene.is_paused:
        return "⏸️ " + t("Paused until somebody comes back")
    waiting = narrator.waiting()
    return waiting and f"⏳ {waiting}"


def deadline(t: Language, scene: Scene) -> str | None:
    return t("Time is up {when}", when=timestamp(scene.deadline)) if scene.deadline and not scene.is_paused else None


def table_screen(t: Language, faces: Faces, scene: Scene) -> Screen:
    view = scene.view
    assert view is not None
    narrator, labels = Narrator.brief(t, faces, view, scene.chairs), seat_labels(t, scene.chairs)
    in_play = view.phase is not Phase.OVER and scene.ending is None
    open_seat = in_play and not scene.occasion.must_finish and any(chair.computer for chair in scene.chairs)
    picture = Art.of(tableau_picture, t, Tableau.public(t, view, labels))
    if scene.open_hands:
        picture = Art.of(cards_picture, t, tuple(zip(labels, scene.open_hands, strict=True)))
    foot = lines(narrator.this_trick(), narrator.count())
    if in_play:
        asides = small(narrator.signal_meaning(), *narrator.late_plays(scene.late_cards))
        waking = t("If the table falls silent, press **My hand**.") if scene.place.venue is Venue.GUEST else None
        waiting = lines(status(t, scene, narrator), *small(deadline(t, scene), waking))
        foot = lines(*small(narrator.stock()), narrator.this_trick(), *asides, waiting)
    return Screen.of(
        lines(
            f"**{game_name(t, scene.setup.game)}** · {narrator.progress()}",
            Narrator(t, faces, view, seat_names(t, scene.chairs)).score(),
            *small(t("Points are bad: the lowest total wins.") if view.variant.points_are_bad else None),
            *small(narrator.taken(scene.taken), t("The hands as they were dealt:") if scene.open_hands else None),
        ),
        picture,
        lines(
            *small(bids(narrator), contract(narrator), exchange(narrator)),
            *(f"📣 {told}" for told in narrator.declarations()),
            narrator.last_trick() if scene.setup.purist and in_play else narrator.all_tricks(),
        ),
        Divider() if foot and view.tricks else None,
        foot,
        *rows(
            [
                my_hand(t, scene) if scene.ending is None else None,
                Button(t("Take a seat"), custom_id("offer", scene.id)) if open_seat else None,
            ]
        ),
        colour=BAIZE if in_play else GREY,
    )
