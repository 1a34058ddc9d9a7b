"""The other tests mean something only if the loopback Discord refuses what the real one refuses."""

import json

import aiohttp
import pytest

from tests.harness.loopback import Interaction, Loopback, User, Wait, shapes
from tests.harness.loopback.messages import EPHEMERAL, V2

ADA = User("Ada")
COMMANDS = f"/applications/{shapes.APPLICATION_ID}/commands"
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

        async def call(method, path, body=None, picture=None, copies=1):
            form = aiohttp.FormData({"payload_json": json.dumps(body)}, quote_fields=False)
            form.add_field("files[0]", picture or b"", filename="hand.jpg")
            for number in range(1, copies):
                form.add_field(f"files[{number}]", picture, filename=f"{number}.jpg")
            sent = {"data": form} if picture else {"json": body}
            async with session.request(method, discord.api_url + path, **sent) as response:
                return await response.json(content_type=None)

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
    kept = [{"id": sent["components"][0]["items"][0]["media"]["attachment_id"], "filename": "hand.jpg"}]
    assert "id" in await call("PATCH", f"{messages}/{sent['id']}", v2(PICTURE, attachments=kept))
    for wrong in ([], [{"id": "7"}], [{"id": kept[0]["id"]}]):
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


async def test_the_nonce_of_a_deleted_message_is_refused(discord, call, messages):
    sent = await call("POST", messages, v2(TEXT, nonce="n", enforce_nonce=True))
    discord.delete(discord.messages[int(sent["channel_id"])][int(sent["id"])])
    assert (await call("POST", messages, v2(TEXT, nonce="n", enforce_nonce=True)))["code"] == 10008


async def test_a_token_edits_the_clicked_message_only_if_it_answered_by_updating_it(discord, call, tap):
    await call("POST", callback(tap), {"type": 4, "data": v2(row("a"))})
    for kind, code in ((6, None), (4, 10008)):
        click = discord.click(ADA, tap.original, "a")
        await call("POST", callback(click), {"type": kind, "data": v2(TEXT)})
        assert (await call("PATCH", webhook(click, f"/messages/{tap.original.id}"), v2(row("a")))).get("code") == code


async def test_a_reply_line_is_dead_if_its_reader_cannot_see_the_original(discord, call, tap):
    await call("POST", callback(tap), {"type": 4, "data": v2(TEXT, flags=V2 | EPHEMERAL)})
    for flags in (V2, V2 | EPHEMERAL):
        await call("POST", webhook(tap), v2(TEXT, flags=flags))
    assert discord.dead_reply_lines(tap.channel) == tap.followups[:1]
    discord.delete(tap.original)
    assert discord.dead_reply_lines(tap.channel) == tap.followups


async def test_where_the_bot_is_not_its_token_is_refused_and_there_are_five_follow_ups(discord, call):
    discord.limits.enforced = False
    for channel in (discord.dm(ADA, User("Bruno")), discord.channel(has_bot=False)):
        assert (await call("POST", f"/channels/{channel.id}/messages", v2(TEXT)))["code"] == 50001
        tap = discord.deliver(Interaction(ADA, channel, {}))
        await call("POST", callback(tap), {"type": 4, "data": v2(TEXT)})
        assert [(await call("POST", webhook(tap), v2(TEXT))).get("code") for _ in range(6)] == [None] * 5 + [40094]


async def test_a_command_is_offered_by_its_contexts_and_installs_and_may_be_forced_to_be_private(discord, call):
    command = {"name": "play", "description": "x", "contexts": [0, 2], "integration_types": [0, 1]}
    assert (await call("PUT", COMMANDS, [command]))["code"] == 50035
    discord.application.user_installs = True
    await call("PUT", COMMANDS, [command])
    strange = discord.channel(has_bot=False, has_commands=False)
    places = (discord.channel(), discord.dm(ADA), discord.dm(ADA, User("Bruno")), strange)
    assert [len(discord.offered(ADA, each)) for each in places] == [1, 0, 0, 0]
    discord.installed_by.add(ADA)
    assert [len(discord.offered(ADA, each)) for each in places] == [1, 0, 1, 1]
    discord.deny(strange, "use_external_apps", user=ADA)
    tap = discord.command(ADA, strange, "play")
    await call("POST", callback(tap), {"type": 4, "data": v2(TEXT)})
    assert tap.original.viewer == ADA


async def test_a_sync_must_keep_the_entry_point(discord, call):
    discord.enable_activities()
    assert (await call("PUT", COMMANDS, []))["code"] == 50240
    assert [each["name"] for each in await call("PUT", COMMANDS, await call("GET", COMMANDS))] == ["launch"]


async def test_a_closed_dm_opens_and_refuses_the_message(discord, call, tap):
    dm = await call("POST", "/users/@me/channels", {"recipient_id": ADA.id})
    assert "id" in await call("POST", f"/channels/{dm['id']}/messages", {"content": "Your turn"})
    discord.closed_dms.add(ADA.id)
    assert (await call("POST", f"/channels/{dm['id']}/messages", {"content": "Your turn"}))["code"] == 50007


async def test_a_thread_is_private_unless_told_capped_and_reopened_by_a_message(discord, call):
    channel = discord.channel(max_threads=1)
    made = [await call("POST", f"/channels/{channel.id}/threads", {"name": "one"}) for _ in range(2)]
    assert made[1]["code"] == 160006
    [thread] = discord.threads(channel)
    path = f"/channels/{thread.id}"
    sent = await call("POST", f"{path}/messages", {"content": f"<@{ADA.id}>", "allowed_mentions": {"parse": []}})
    assert not discord.seen_by(ADA, thread)
    await call("PATCH", path, {"archived": True})
    assert (await call("PATCH", f"{path}/messages/{sent['id']}", {"content": "x"}))["code"] == 50083
    await call("POST", f"{path}/messages", {"content": f"<@{ADA.id}>"})
    assert (thread.archived, len(discord.seen_by(ADA, thread))) == (False, 2)
    discord.deny(channel, "send_messages_in_threads")
    assert (await call("POST", f"{path}/messages", v2(TEXT)))["code"] == 50013


async def test_a_role_is_given_only_from_above_and_with_manage_roles(discord, call, tap):
    guild = tap.channel.guild
    prize = discord.role(guild, position=2)
    path = f"/guilds/{guild.id}/members/{ADA.id}/roles/{prize.id}"
    discord.give_bot(guild, discord.role(guild, "manage_roles", position=1))
    assert (await call("PUT", path))["code"] == 50013
    discord.give_bot(guild, discord.role(guild, position=3))
    await call("PUT", path)
    assert prize.wearers == {ADA.id}


async def test_edits_to_an_old_message_are_capped(discord, call, messages):
    sent = await call("POST", messages, v2(TEXT))
    discord.messages[int(sent["channel_id"])][int(sent["id"])].made_at -= 3601
    edits = [await call("PATCH", f"{messages}/{sent['id']}", v2(TEXT)) for _ in range(4)]
    assert [each.get("code") for each in edits] == [None, None, None, 30046]
    assert discord.count("edit", 429) == 1


async def test_a_body_is_held_to_the_schemas_that_are_given(discord, call, messages, tmp_path, monkeypatch):
    schema = {"properties": {"content": {"$ref": "#/components/short"}}}
    file = {"bodies": {"post /channels/{id}/messages": schema}, "components": {"short": {"maxLength": 5}}}
    (tmp_path / "bodies.json").write_text(json.dumps(file))
    monkeypatch.setenv("DISCORD_SCHEMAS", str(tmp_path / "bodies.json"))
    for content in ("Volo", "Striscio"):
        await call("POST", messages, {"content": content})
    assert discord.malformed == ["post /channels/{id}/messages: $.content: 'Striscio' is too long"]


@pytest.mark.parametrize(("is_global", "refused"), [(False, [True, False, False]), (True, [True, True, False])])
async def test_a_wait_holds_for_its_route_or_for_all_but_the_tokens(discord, call, messages, tap, is_global, refused):
    threads = messages.replace("messages", "threads")
    await call("POST", callback(tap), {"type": 4, "data": v2(TEXT)})
    discord.faults.plan("create_thread", Wait(220, is_global))
    first = await call("POST", threads, {"name": "one"})
    assert (round(first["retry_after"]), first["global"]) == (220, is_global)
    later = [await call("POST", path, v2(TEXT, name="one")) for path in (threads, messages, webhook(tap))]
    assert ["retry_after" in each for each in later] == refused
    discord.limits.lift()
    assert "id" in await call("POST", threads, {"name": "one"})


async def test_a_threads_creator_may_not_change_whether_it_is_invitable(discord, call):
    channel = discord.channel()
    path = "/channels/" + (await call("POST", f"/channels/{channel.id}/threads", {"name": "one"}))["id"]
    assert (await call("PATCH", path, {"invitable": False}))["code"] == 50013
    discord.give_bot(channel.guild, discord.role(channel.guild, "manage_threads"))
    assert (await call("PATCH", path, {"invitable": False}))["thread_metadata"]["invitable"] is False


async def test_without_the_bot_the_answer_to_one_who_may_not_talk_is_private_and_says_so(discord, call):
    channel = discord.channel(has_bot=False)
    discord.deny(channel, "send_messages", user=ADA)
    tap = discord.deliver(Interaction(ADA, channel, {}))
    answer = await call("POST", callback(tap), {"type": 4, "data": v2(TEXT)})
    assert answer["interaction"]["response_message_ephemeral"]


async def test_automod_refuses_a_first_answer_and_leaves_room_for_another(call, tap):
    tap.channel.guild.blocked_words = ("Busso",)
    assert (await call("POST", callback(tap), {"type": 4, "data": v2(TEXT, flags=V2 | EPHEMERAL)}))["code"] == 200000
    assert "resource" in await call("POST", callback(tap), {"type": 4, "data": {"content": "Volo"}})


async def test_the_bot_is_not_told_which_roles_open_a_channel_that_it_cannot_see(discord, call):
    channel = discord.channel()
    role = discord.role(channel.guild)
    discord.make_private(channel, role)
    assert str(role.id) not in str(channel.json())
    assert await call("GET", f"/guilds/{channel.guild_id}/channels") == []
    discord.give_bot(channel.guild, role)
    assert str(role.id) in str(await call("GET", f"/guilds/{channel.guild_id}/channels"))


@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_a_request_holds_25_mib_whatever_a_server_allows_for_each_file(discord, call):
    path, file = f"/channels/{discord.channel(max_file_bytes=50 << 20).id}/messages", bytes(13 << 20)
    assert [(await call("POST", path, {}, file, copies)).get("code") for copies in (1, 2)] == [None, 40005]
