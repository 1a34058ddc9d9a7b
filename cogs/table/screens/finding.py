"""The list of tables, a request to be mentioned, and the mention itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.notify.service import RequestRow, Span
from bot.table import Chair, OwnRow, Scene
from bot.table.listing import Listing
from bot.table.place import Kind, Place, Venue
from bot.text.translations import N_, Language
from bot.text.words import game_name
from cogs.table.screens.notices import join
from cogs.ui.blocks import GOLD, GREY, WINE, Block, Button, Screen, custom_id, lines, rows
from cogs.ui.controls import choice_button
from cogs.ui.fitting import packed_rows, small
from cogs.ui.terms import rules_in_force
from cogs.ui.text import escaped, link_to, mentions, timestamp

SPANS = {Span.TWO_HOURS: N_("Two hours"), Span.ALWAYS: N_("Always"), Span.OFF: N_("Never")}
_ALONE = {Kind.SOLO: N_("Solo game"), Kind.DAILY: N_("The daily deal"), Kind.PRACTICE: N_("A second try")}


def request_screen(t: Language, request: RequestRow | None) -> Screen:
    if request is None:
        chosen, told = Span.OFF, "🔕 " + t("I will not mention you when a lobby opens here.")
    elif request.until is None:
        chosen, told = Span.ALWAYS, "🔔 " + t("I will mention you whenever a lobby opens here.")
    else:
        until = timestamp(request.until, "t")
        chosen, told = Span.TWO_HOURS, "🔔 " + t("Until {when}, I will mention you if a lobby opens here.", when=until)
    buttons = (choice_button(t(name), custom_id("notify", span), chosen=span is chosen) for span, name in SPANS.items())
    limit = "-# " + t("At most once an hour. This channel's threads count too.") if request else None
    return Screen.of(lines(told, limit), *rows(buttons), colour=GREY)


def lobby_call_screen(t: Language, scene: Scene, called: Sequence[int], channel_id: int) -> Screen:
    """For the channel in which people asked, which may be the parent of the lobby's thread."""
    host = next(chair.person for chair in scene.chairs if chair.person and not chair.held)
    told = t(
        "{name} is looking for players: {game}.", name=f"**{escaped(host.name)}**", game=game_name(t, scene.setup.game)
    )
    is_here = scene.place.channel_id == channel_id
    return Screen.notice(
        lines(f"🔔 {told}", mentions(called), None if is_here else f"-# {rules_in_force(t, scene.setup)}"),
        join(t, scene.id) if is_here else Button.link(t("Go to the table"), link_to(scene.place)),
        Button(t("Stop mentions"), custom_id("notify", Span.OFF)),
        mentions=called,
    )


def tables_screen(t: Language, listing: Listing, here: Place, *, has_company: bool) -> Screen:
    instead = [
        Button(t("Play"), custom_id("new"), ButtonStyle.primary) if has_company else None,
        Button(t("Mention me"), custom_id("notify", Span.TWO_HOURS), emoji="🔔")
        if here.venue is Venue.CHANNEL
        else Button(t("Play alone"), custom_id("solo")),
    ]
    return Screen.of(
        _section(t, "👉 " + t("Your turn"), listing.on_turn),
        *_alone(t, listing.alone),
        _section(t, t("Waiting for others"), listing.waiting),
        None if listing.on_turn or listing.alone or listing.waiting else t("You have no game under way."),
        _section(t, t("Free seats"), listing.open) or t("No table here has a free seat."),
        *rows([] if listing.open else instead),
        colour=GOLD if listing.on_turn else WINE,
    )


def _section(t: Language, title: str, scenes: Sequence[Scene]) -> str | None:
    return lines(f"### {title}", *(_entry(t, scene) for scene in scenes)) if scenes else None


def _entry(t: Language, scene: Scene) -> str:
    name = f"**[{game_name(t, scene.setup.game)}]({link_to(scene.place)})**"
    where = f"<#{scene.place.channel_id}>" if scene.place.venue is Venue.CHANNEL else ""
    others = [chair.person for seat, chair in enumerate(scene.chairs) if seat != scene.seat and not chair.held]
    names = ", ".join(escaped(person.name, 10) for person in others if person)
    return lines(f"{name} · {_state(t, scene)}", *small(" · ".join(filter(None, (where, names)))))


def _state(t: Language, scene: Scene) -> str:
    if scene.view is None:
        free = sum(chair in (Chair(), Chair(computer=True)) for chair in scene.chairs)
        if scene.seat is not None:
            return t("not started yet")
        return t.plural("{count} free seat", "{count} free seats", free) if free else t("a seat is held for you")
    if scene.seat is None:
        return t("under way: ask for a seat")
    if scene.chairs[scene.seat].computer:
        return t("the computer is playing for you")
    if scene.view.turn == scene.seat and scene.deadline:
        return t("time is up {when}", when=timestamp(scene.deadline))
    return t("deal {number}", number=scene.view.deal)


def _alone(t: Language, games: Sequence[OwnRow]) -> Iterator[Block]:
    """These have no place to link to, so each has a button that brings it here."""
    if games:
        yield "### " + t("Carry on alone")
        yield from packed_rows(Button(t(_ALONE[Kind(game.kind)]), custom_id("hand", game.id)) for game in games)
