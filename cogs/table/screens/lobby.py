"""The lobby, and the account of the draw that it becomes."""

from __future__ import annotations

from discord import ButtonStyle

from bot.engine import Cards
from bot.table import Chair, Partners, Scene
from bot.table.lobby import MAX_CUT_LENGTH
from bot.table.place import Place, Venue
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.blocks import GREY, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.explanations import goal
from cogs.ui.terms import LEVELS, rules_in_force
from cogs.ui.text import SIDE_MARKS, Faces, escaped, long_card, seat_names, short_names, timestamp


def lobby_screen(t: Language, scene: Scene, invite_link: str | None = None) -> Screen:
    setup = scene.setup
    by_choice = setup.partners is Partners.CHOICE
    order = sorted(range(setup.seats), key=lambda seat: seat % 2 if by_choice else 0)
    names = short_names(t, scene.chairs)
    chairs = (
        f"{SIDE_MARKS[seat % 2] if by_choice else '🪑'} {_occupant(t, scene, seat, escaped(names[seat]))}"
        for seat in order
    )
    levels = tuple(Option(t(name), level, "🤖", chosen=level is setup.level) for level, name in LEVELS.items())
    is_held = any(chair.held for chair in scene.chairs)
    has_empty_seat = any(chair == Chair() for chair in scene.chairs)
    if is_held and scene.is_rematch:
        advice = t("The game can start once no seat is held.")
    elif is_held:
        advice = t("**Start** waits for nobody: computers take the held and free seats.")
    elif has_empty_seat:
        advice = t("Start fills the free seats with computers.")
    elif scene.has_free_seat:
        advice = t("Press **Start**, or **Join** in a computer's place.")
    else:
        advice = t("The table is full: press **Start**.")
    return Screen.of(
        lines(f"## 🍷 {game_name(t, setup.game)}", rules_in_force(t, setup), "-# " + goal(t, setup.variant)),
        lines(*chairs, f"-# {advice}"),
        *rows(
            [
                Button(
                    t("Join"),
                    custom_id("join", scene.id),
                    ButtonStyle.primary,
                    disabled=not (scene.has_free_seat or is_held),
                ),
                Button(t("Leave"), custom_id("leave", scene.id)),
                Button(t("Start"), custom_id("start", scene.id), ButtonStyle.success),
                Button(t("Add computer"), custom_id("computer", scene.id), disabled=not has_empty_seat),
                Button(t("Cut"), custom_id("cut", scene.id)),
                Button(t("Switch sides"), custom_id("side", scene.id)) if by_choice else None,
            ],
            width=3,
        ),
        Select(custom_id("level", scene.id), t("Level of the computers"), levels),
        _as_a_guest(t, scene.place, invite_link) if scene.place.venue is Venue.GUEST else None,
        _shuffle(t, scene),
    )


def draw_screen(t: Language, faces: Faces, scene: Scene, draw: tuple[tuple[Chair, Cards], ...], dealer: int) -> Screen:
    setup = scene.setup
    told, names = [], seat_names(t, [chair for chair, _ in draw])
    for seat in (seat for side in setup.variant.sides(setup.seats) for seat in side):
        _, cards = draw[seat]
        mark = f"{SIDE_MARKS[seat % 2]} " if setup.has_partners else ""
        told.append(f"{mark}{names[seat]}: {' → '.join(long_card(t, faces, card) for card in cards)}")
    deals = t("{name} drew highest and deals first.", name=f"**{names[dealer]}**")
    return Screen.of(
        lines(f"### 🍷 {game_name(t, setup.game)}", rules_in_force(t, setup)),
        lines(*told, deals),
        _shuffle(t, scene),
    )


def closed_lobby_screen(t: Language) -> Screen:
    return Screen.of(t("This lobby has closed. Open another with `/tressette new`."), colour=GREY)


def _occupant(t: Language, scene: Scene, seat: int, name: str) -> str:
    chair = scene.chairs[seat]
    if chair.person is None:
        return t("Computer") + " 🤖" if chair.computer else f"*{t('free seat')}*"
    return (
        t("held for {name}, free {when}", name=name, when=timestamp(scene.held_until)) if chair.held else f"**{name}**"
    )


def _as_a_guest(t: Language, place: Place, invite_link: str | None) -> str:
    told = "-# " + t("Here I can only answer taps, so there is no clock.")
    if invite_link and place.is_a_server:
        told += " " + t("For clocks and tournaments, a manager can [add me to the server]({link}).", link=invite_link)
    return told


def _shuffle(t: Language, scene: Scene) -> str:
    cuts = (
        t("{name} cut with “{word}”", name=escaped(name) if name else t("Somebody"), word=escaped(word, MAX_CUT_LENGTH))
        for name, word in scene.cuts
    )
    return lines(*(f"✂️ {cut}" for cut in cuts), "-# " + t("Shuffle hash: `{hash}`", hash=scene.commitment))
