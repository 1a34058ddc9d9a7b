"""Serves the demo's page, on loopback only: its files, a live view of a channel, and what people do there."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import BackendError
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Interaction

from bot.demo.person import Json, NotOffered, Person
from bot.demo.simulation import Simulation
from bot.demo.view import view, with_ids_as_text
from bot.text.translations import language, language_code

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64 * 1024
STOP_SECONDS = 0.1
# Windows takes these types from its registry, where they are often wrong.
PAGE_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
FOR_EVER = {"Cache-Control": "max-age=31536000, immutable"}


@asynccontextmanager
async def serve(simulation: Simulation, port: int | None) -> AsyncIterator[str]:
    """Yield the page's address."""
    site = _Site(simulation)
    app = web.Application(middlewares=[_only_for_own_page], client_max_size=MAX_REQUEST_BYTES)
    app.router.add_get("/view", site.watch)
    app.router.add_post("/act", site.act)
    app.router.add_get(r"/emoji/{id:\d{1,20}}", site.emoji)
    app.router.add_get("/attachments/{path:.+}", site.attachment)
    app.router.add_get("/{name:[a-z.]*}", site.page)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=STOP_SECONDS)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port or 0).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _only_for_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that is open in the browser can send to loopback, directly or by a name of its own that leads here."""
    is_own_host = request.host.partition(":")[0] in (HOST, "localhost")
    if not is_own_host or request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    if not response.prepared:
        response.headers.update(HEADERS)
    return response


class _Site:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._people = {person.name: person for person in simulation.people}
        self._page = {each.name: each.read_bytes() for each in (files("bot.demo") / "page").iterdir()}

    async def page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._page:
            raise web.HTTPNotFound
        return web.Response(body=self._page[name], content_type=PAGE_TYPES[name.rpartition(".")[2]], charset="utf-8")

    async def emoji(self, request: web.Request) -> web.Response:
        return _file(self._simulation.emoji.get(int(request.match_info["id"])), "emoji.png")

    async def attachment(self, request: web.Request) -> web.Response:
        return _file(self._simulation.backend.cdn.get(CDN_BASE + request.path), request.path)

    async def watch(self, request: web.Request) -> web.WebSocketResponse:
        """Send a person's view of a channel, and again whenever it changes."""
        person = self._people.get(request.query.get("person", ""), self._simulation.people[0])
        channel_id = self._simulation.channel_id
        with suppress(ValueError):
            channel_id = int(request.query.get("channel", ""))
        socket = web.WebSocketResponse(compress=False, max_msg_size=MAX_REQUEST_BYTES)
        await socket.prepare(request)
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(self._keep_sending(socket, person, channel_id))
            await socket.receive()  # the page sends nothing until it closes
            sending.cancel()
        return socket

    async def _keep_sending(self, socket: web.WebSocketResponse, person: Person, channel_id: int) -> None:
        with suppress(ConnectionError):
            while True:
                changed = self._simulation.changed
                await socket.send_json(view(self._simulation, person, channel_id))
                await changed.wait()

    async def act(self, request: web.Request) -> web.Response:
        """Do one thing as one person, and answer with a form or suggestions to show, or with why it failed."""
        t = language()
        try:
            action = await request.json()
            person = self._people[action["person"]]
            t = language(person.locale)
            interaction = self._act(person, int(action["channel"]), action)
        except NotOffered as refusal:
            return web.json_response({"error": t(str(refusal))})
        except BackendError as refusal:
            return web.json_response({"error": refusal.message})
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            return web.json_response({"error": f"The demo cannot read this action: {error!r}"}, status=400)
        self._simulation.note_change()
        if interaction is None:
            return web.json_response({})
        if not await self._simulation.answer(interaction):
            return web.json_response({"error": t("This interaction failed.")})
        form = interaction.modal and {**with_ids_as_text(interaction.modal), "opener": str(interaction.id)}
        return web.json_response({"form": form, "suggestions": interaction.autocomplete_choices})

    def _act(self, person: Person, channel_id: int, action: Json) -> Interaction | None:
        match action["do"]:
            case "press":
                return person.press(channel_id, int(action["message"]), action["custom_id"], action.get("values"))
            case "command":
                return person.command(channel_id, action["name"], action["options"], action.get("typing"))
            case "menu":
                return person.menu(channel_id, action["name"], int(action["user"]))
            case "submit":
                return person.submit(person.backend.interactions[int(action["opener"])], action["answers"])
            case "say":
                person.say(channel_id, action["text"])
            case "dismiss":
                person.dismissed.add(int(action["message"]))
            case "speak":
                person.locale = language_code(action["locale"])
            case unknown:
                raise ValueError(unknown)
        return None


def _file(content: bytes | None, name: str) -> web.Response:
    if content is None:
        raise web.HTTPNotFound
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return web.Response(body=content, content_type=kind, headers=FOR_EVER | {"Content-Disposition": "attachment"})
