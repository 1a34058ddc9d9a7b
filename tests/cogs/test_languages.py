"""Which language each message is in."""

import pytest

from tests.harness.club import buttons, said, text


async def test_private_messages_follow_the_reader_and_public_ones_the_opener(club):
    (anna, bruno, carla), room = club.members[:3], club.room
    club.locales = {anna.id: "it", bruno.id: "hr", carla.id: "fr"}
    await room.slash(anna, "new")
    for member in (bruno, carla):
        await room.press(member, "Siediti")
    await room.press(bruno, "Inizia")
    await club.restart()
    assert "Smazzata 1" in text(room.find("Tressette** ·"))
    for member, refresh in ((anna, "Aggiorna"), (bruno, "Osvježi"), (carla, "Refresh")):
        assert refresh in buttons((await room.press(member, "Le mie carte")).response)
    assert "Ne poznajem tu kartu" in said(await room.slash(bruno, "play", card="?"))


async def test_a_servers_choice_comes_before_a_community_servers_own_language(club):
    anna = club.members[0]
    club.locales = {anna.id: "it"}
    club.bot.get_guild(club.guild.id).features.append("COMMUNITY")  # whose locale simcord gives as English
    await club.room.slash(anna, "new")
    assert "Join" in buttons(club.room.messages()[0])
    await club.room.slash(club.owner, "tressette-admin settings", language="hr")
    other = await club.new_room()
    await other.slash(anna, "new")
    assert "Sjedni" in buttons(other.messages()[0])


@pytest.mark.parametrize("code", ["it", "hr"])
async def test_every_command_and_option_is_described_in_each_language(club, code):
    def walk(entries):
        for entry in entries:
            yield entry
            yield from walk(entry.get("options", ()))

    [synced] = [request.json for request in club.requests() if request.method == "PUT"]
    [menu] = [entry for entry in synced if entry["type"] == 2]
    assert menu["name"] != menu["name_localizations"][code]
    assert len(menu["name_localizations"][code]) <= 32
    for entry in walk(entry for entry in synced if entry is not menu):
        assert entry["description"] != entry["description_localizations"][code]
        assert len(entry["description_localizations"][code]) <= 100
        assert not entry.get("name_localizations")
