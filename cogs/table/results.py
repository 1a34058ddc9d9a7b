"""A game's last message."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.app import App
from bot.table import Scene, Table
from bot.table.place import Kind
from bot.text.translations import Language
from cogs.table.screens.closing import closing_screen
from cogs.ui.blocks import Screen
from cogs.ui.text import Faces, seat_labels

# A feature whose games end on a screen of their own adds it here. Where that gives None, the usual one is shown.
OWN_RESULTS: dict[Kind, Callable[[Language, Scene], Awaitable[Screen | None]]] = {}


async def result_screen(app: App, t: Language, faces: Faces, table: Table, scene: Scene) -> Screen:
    if (own := OWN_RESULTS.get(scene.occasion.kind)) and (screen := await own(t, scene)):
        return screen
    return await usual_result(app, t, faces, table, scene)


async def usual_result(app: App, t: Language, faces: Faces, table: Table, scene: Scene) -> Screen:
    record = table.record()
    record = record and replace(record, names=seat_labels(t, scene.chairs))
    winner = next((each.user_id for each in scene.results if each.won and scene.occasion.kind is Kind.SOLO), None)
    earned = await app.progress.level_earned(winner, table.id) if winner else None
    return closing_screen(t, faces, scene, record, await app.cellar.payouts(table.id), earned)
