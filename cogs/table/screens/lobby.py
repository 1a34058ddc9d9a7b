"""The lobby, and the account of the draw that it becomes."""

from __future__ import annotations

from discord import ButtonStyle

from bot.engine import Cards
from bot.table import Chair, Partners, Scene
from bot.table.lobby import MAX_CUT_LENGTH
from bot.table.place import Place, Venue
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.ui.blocks import GREY, Button, Screen, custom_id, lines
from cogs.ui.explanations import goal
from cogs.ui.fitting import packed_rows, small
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
    is_held = any(chair.held for chair in scene.chairs)
    may_join = scene.has_free_seat or is_held
    has_empty_seat = any(chair == Chair() for chair in scene.chairs)
    if is_held and scene.is_rematch:
        advice = t("The game can start once no seat is held.")
    elif is_held:
        advice = t("**Start** waits for nobody: computers take the held and free seats.")
    elif has_empty_seat:
        advice = t("**Join**, or **Start** now: computers take the free seats.")
    elif scene.has_free_seat:
        advice = t("Press **Start**, or **Join** in a computer's place.")
    else:
        advice = t("The table is full: press **Start**.")
    return Screen.of(
        lines(
            f"## 🍷 {game_name(t, setup.game)}",
            *small(goal(t, setup.variant), f"{rules_in_force(t, setup)} · {t(LEVELS[setup.level])}"),
        ),
        _change(t, scene),
        lines(*chairs),
        f"👉 {advice}",
        lines(
            _as_a_guest(t, scene.place, invite_link) if scene.place.venue is Venue.GUEST else None, _shuffle(t, scene)
        ),
        *packed_rows(
            [
                Button(t("Join"), custom_id("join", scene.id), ButtonStyle.primary, disabled=not may_join),
                Button(t("Start"), custom_id("start", scene.id), ButtonStyle.success),
                Button(t("Leave"), custom_id("leave", scene.id)),
            ]
        ),
        *packed_rows(
            [
                Button(t("Invite"), custom_id("invite", scene.id), disabled=not scene.has_free_seat),
                Button(t("Rules"), custom_id("terms", scene.id)),
                Button(t("How to play"), custom_id("howto")),
                Button(t("Switch sides"), custom_id("side", scene.id)) if by_choice else None,
            ]
        ),
    )


def draw_screen(t: Language, faces: Faces, scene: Scene, draw: tuple[tuple[Chair, Cards], ...], dealer: int) -> Screen:
    """Who plays with whom and who deals, and in small print the cards that decided it."""
    setup, names = scene.setup, seat_names(t, [chair for chair, _ in draw])
    sides = setup.variant.sides(setup.seats)
    pairs = (
        f"{mark} **{' & '.join(names[seat] for seat in side)}**" for mark, side in zip(SIDE_MARKS, sides, strict=False)
    )
    drawn = (
        f"{names[seat]}: {' → '.join(long_card(t, faces, card) for card in draw[seat][1])}"
        for side in sides
        for seat in side
    )
    return Screen.of(
        lines(f"### 🍷 {game_name(t, setup.game)}", *small(rules_in_force(t, setup))),
        lines(
            *(pairs if setup.has_partners else ()),
            t("{name} drew highest and deals first.", name=f"**{names[dealer]}**"),
        ),
        lines(*small(*drawn), _shuffle(t, scene)),
    )


def closed_lobby_screen(t: Language) -> Screen:
    return Screen.of(t("The lobby has closed."), colour=GREY)


def _change(t: Language, scene: Scene) -> str | None:
    if scene.setup_changed is None:
        return None
    name, moment = scene.setup_changed
    name = f"**{escaped(name)}**" if name else t("Somebody")
    return "⚙️ " + t("{name} changed the rules {when}.", name=name, when=timestamp(moment))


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
    return lines(*small(*(f"✂️ {cut}" for cut in cuts), t("Shuffle hash: `{hash}`", hash=scene.commitment)))
