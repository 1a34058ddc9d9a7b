"""Which language each message is in."""

import re

import pytest

from tests.harness.club import buttons, parts, said, text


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


@pytest.mark.settings(card_emoji=True)
async def test_the_deck_of_a_public_table_follows_its_language_until_the_server_chooses(club):
    anna = club.members[0]

    async def decks_drawn(locale):
        club.locales = {anna.id: locale}
        room = await club.new_room()
        await room.slash(anna, "new")
        await anna.click(room.lobby, custom_id=f"start:{room.live.id}")
        await room.play(anna, moves=1)
        written = re.findall(r"<:\w+", " ".join(map(text, room.messages())))
        return {"triestine" if name.endswith("_triestine") else "napoletane" for name in written}

    assert (await decks_drawn("it"), await decks_drawn("hr")) == ({"napoletane"}, {"triestine"})
    await club.room.slash(club.owner, "tressette-admin settings", deck="triestine")
    assert await decks_drawn("it") == {"triestine"}


@pytest.mark.settings(card_emoji=True)
@pytest.mark.parametrize("command", ["learn", "puzzle", "solo"])
async def test_private_buttons_are_in_the_readers_deck(club, command):
    anna = club.members[0]
    await club.room.slash(anna, "preferences", deck="triestine")
    shown = parts((await club.room.slash(anna, command)).response, 2)
    cards = [button["emoji"]["name"] for button in shown if button.get("emoji", {}).get("id")]
    assert cards
    assert all(name.endswith("_triestine") for name in cards)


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
