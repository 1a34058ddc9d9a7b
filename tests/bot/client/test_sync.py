import pytest

from bot.client.sync import differing, wanted_commands

COUNTED = ("name", "description", "value")
OPTION = {"type": 4, "name": "page", "description": "Page", "required": False, "min_value": 0}
OURS = {"type": 1, "name": "bottles", "description": "Bottles", "options": [OPTION], "contexts": [0, 1], "nsfw": False}
OURS |= {"default_member_permissions": 32}
THEIRS = OURS | {"id": "1", "version": "2", "contexts": [1, 0], "name_localizations": None, "dm_permission": True}
THEIRS |= {"default_member_permissions": "32", "options": [{key: OPTION[key] for key in OPTION.keys() - {"required"}}]}


def test_what_discord_adds_drops_or_respells_is_no_difference():
    assert differing([OURS], [THEIRS, {"type": 4, "name": "launch", "handler": 2}]) == []


@pytest.mark.parametrize(
    "change",
    [
        {"description_localizations": {"it": "Bottiglie"}},
        {"contexts": [0]},
        {"default_member_permissions": None},
        {"options": []},
        {"options": [OPTION | {"min_value": None}]},
        {"options": [OPTION | {"required": True}]},
    ],
)
def test_whatever_a_user_could_notice_is_a_difference(change):
    assert differing([OURS], [THEIRS | change]) == ["bottles"]


async def test_commands_are_sent_again_only_when_discord_has_others(club):
    def syncs():
        return sum(request.method == "PUT" and request.path.endswith("/commands") for request in club.requests())

    await club.restart()
    assert syncs() == 1
    await club.bot.http.bulk_upsert_global_commands(club.bot.application_id, [])
    await club.restart()
    assert syncs() == 3
    assert "tressette" in [each.name for each in await club.bot.tree.fetch_commands()]


def size(part):
    """As Discord counts it: every name, description and value, each in its longest language."""
    texts = ([str(part.get(key, "")), *(part.get(f"{key}_localizations") or {}).values()] for key in COUNTED)
    inside = [*(part.get("options") or ()), *(part.get("choices") or ())]
    return sum(max(map(len, each)) for each in texts) + sum(map(size, inside))


async def test_every_command_is_within_discords_limits(club):
    for command in await wanted_commands(club.bot):
        assert size(command) <= 8000, command["name"]
        for part in (command, *command.get("options", ())):
            assert len(part.get("options") or ()) <= 25, part["name"]
