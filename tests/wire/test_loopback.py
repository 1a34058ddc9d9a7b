"""The other tests mean something only if the loopback Discord refuses what the real one refuses."""

import json

import aiohttp
import pytest

from tests.harness.loopback import Interaction, Loopback, User, shapes
from tests.harness.loopback.messages import EPHEMERAL, V2

ADA = User("Ada")
TEXT = {"type": 10, "content": "Busso"}
PICTURE = {"type": 12, "items": [{"media": {"url": "attachment://hand.jpg"}}]}


def v2(*components, **more):
    return {"flags": V2, "components": list(components), **more}


def row(*names):
    return {"type": 1, "components": [{"type": 2, "style": 2, "label": "x", "custom_id": name} for name in names]}


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        yield discord


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {shapes.TOKEN}"}) as session:

        async def call(method, path, body=None, picture=None):
            form = aiohttp.FormData({"payload_json": json.dumps(body)}, quote_fields=False)
            form.add_field("files[0]", picture or b"", filename="hand.jpg")
            sent = {"data": form} if picture else {"json": body}
            async with session.request(method, discord.api_url + path, **sent) as response:
                return await response.json()

        yield call


@pytest.fixture
def messages(discord):
    return f"/channels/{discord.channel().id}/messages"


@pytest.fixture
def tap(discord):
    return discord.deliver(Interaction(ADA, discord.channel(), {}))


def callback(tap):
    return f"/interactions/{tap.id}/{tap.token}/callback"


def webhook(tap, rest=""):
    return f"/webhooks/{shapes.APPLICATION_ID}/{tap.token}{rest}"


@pytest.mark.parametrize(
    "body",
    [
        v2(*[TEXT] * 41),
        v2({"type": 10, "content": "x" * 4000}, TEXT),
        v2(row(*"abcdef")),
        v2(row("a"), row("a")),
        v2(row("a" * 101)),
        v2(TEXT, content="both"),
        v2(PICTURE),
        v2({"type": 10, "content": "<:gone:7>"}),
        {"components": [TEXT]},
    ],
)
async def test_a_message_past_a_limit_is_refused(discord, call, messages, body):
    assert (await call("POST", messages, body))["code"] == 50035
    assert discord.malformed


async def test_a_picture_stays_only_if_an_edit_keeps_it_by_id(call, messages):
    sent = await call("POST", messages, v2(PICTURE, attachments=[{"id": 0}]), picture=b"\xff\xd8")
    assert sent["attachments"] == []
    kept = [{"id": sent["components"][0]["items"][0]["media"]["attachment_id"]}]
    assert "id" in await call("PATCH", f"{messages}/{sent['id']}", v2(PICTURE, attachments=kept))
    for wrong in ([], [{"id": "7"}]):
        assert (await call("PATCH", f"{messages}/{sent['id']}", v2(PICTURE, attachments=wrong)))["code"] == 50035


async def test_a_nonce_stops_a_second_message_only_when_enforced(call, messages):
    ids = [(await call("POST", messages, v2(TEXT, nonce="n", enforce_nonce=flag)))["id"] for flag in (1, 1, 0)]
    assert ids[0] == ids[1] != ids[2]


async def test_the_first_answer_is_due_in_three_seconds_and_only_once(call, tap):
    tap.made_at -= 4
    assert (await call("POST", callback(tap), {"type": 5}))["code"] == 10062
    tap.made_at += 60
    assert "resource" in await call("POST", callback(tap), {"type": 5})
    assert (await call("POST", callback(tap), {"type": 5}))["code"] == 40060


async def test_an_ephemeral_message_needs_a_living_token_and_has_one_viewer(discord, call, tap):
    await call("POST", callback(tap), {"type": 4, "data": v2(TEXT, flags=V2 | EPHEMERAL)})
    assert (discord.seen_by(ADA, tap.channel), discord.seen_by(User("Bruno"), tap.channel)) == ([tap.original], [])
    assert (await call("PATCH", f"/channels/{tap.channel.id}/messages/{tap.original.id}", v2(TEXT)))["code"] == 10008
    assert "id" in await call("PATCH", webhook(tap, "/messages/@original"), v2(TEXT))
    tap.made_at -= 15 * 60
    assert (await call("PATCH", webhook(tap, "/messages/@original"), v2(TEXT)))["code"] == 50027


async def test_the_follow_up_to_a_public_deferral_is_public(discord, call, tap):
    await call("POST", callback(tap), {"type": 5})
    await call("POST", webhook(tap), v2(TEXT, flags=V2 | EPHEMERAL))
    assert [message.text for message in discord.seen_by(None, tap.channel)] == ["Busso"]


async def test_each_limit_is_enforced(discord, call, messages, tap, monkeypatch):
    now = tap.made_at
    monkeypatch.setattr("tests.harness.loopback.limits.monotonic", lambda: now)
    await call("POST", callback(tap), {"type": 4, "data": v2(TEXT)})
    for path in (messages, webhook(tap)):
        assert ["retry_after" in await call("POST", path, v2(TEXT)) for _ in range(6)] == [False] * 5 + [True]
    answers = [await call("POST", f"/channels/{discord.channel().id}/messages", v2(TEXT)) for _ in range(45)]
    assert [answer.get("global") for answer in answers] == [None] * 44 + [True]
    now += 5
    assert "id" in await call("POST", messages, v2(TEXT))
