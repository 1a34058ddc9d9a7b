"""A lobby's Rules, Invite and How to play."""

from itertools import product

import pytest

from bot.engine import VARIANTS, Rules
from bot.table import Clock, Setup
from bot.table.lobby import TIME_TO_LEAVE
from bot.text.translations import LANGUAGES, language
from cogs.table import rules_form
from cogs.table.opening import INVITATIONS
from tests.harness.club import buttons, filled_in, said, text

TERMS = [
    {},
    {"preset": "treseta", "clock": "fast"},
    {"preset": "club", "special_wins": False, "purist": True},
    {"target": 41, "call_out": True, "partners": "choice", "level": "easy"},
    {"target": 21, "signals": False},
    {"deals": 7, "players": 5, "declarations": False},
]


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_form_sent_back_untouched_changes_nothing(code):
    for game, terms in product(VARIANTS, TERMS):
        setup = Setup.choose({}, {"game": game, **terms})
        fields = [each.to_component_dict() for each in rules_form.fields(language(code), setup, has_clock=True)]
        assert max(len(field["label"]) for field in fields) <= 45
        [game], [length], departures, [level], [clock] = filled_in({"components": fields}).values()
        assert rules_form.read(game, length, departures, level, clock) == setup


async def test_anybody_seated_changes_the_rules_and_the_others_have_time_to_leave(club):
    (anna, bruno, carla), room = club.members[:3], club.room
    await room.open(anna, bruno)
    assert "not seated" in said(await room.press(carla, "Rules"))
    await room.fill_in(bruno, "Rules", length="treseta", departures=["call_out"], clock="fast")
    await club.restart()
    assert "**Bruno** changed the rules" in text(room.lobby)
    assert "**Playing to 41** · **20 s a move** · **no special wins** · **calling out**" in text(room.lobby)
    assert "need a moment" in said(await room.press(bruno, "Start"))
    await club.wait(TIME_TO_LEAVE)
    await room.press(bruno, "Start")
    assert room.game.rules == Rules(target=41, special_wins=False, call_out=True)


async def test_a_smaller_game_needs_a_seat_for_everybody(club):
    (anna, bruno, carla), room = club.members[:3], club.room
    await room.open(anna, bruno, carla, target=31)
    assert "has 2 seats and 3 are taken" in said(await room.fill_in(anna, "Rules", game="due-2"))
    await room.press(bruno, "Leave")
    await room.fill_in(anna, "Rules", game="due-2")
    await room.press(carla, "Start")
    assert (room.game.seats, room.game.rules.target) == (2, 31)
    assert {player.name for player in room.live.session.seated} == {"Anna", "Carla"}


async def test_a_form_that_comes_back_after_the_start_changes_nothing(club):
    anna, room = club.members[0], club.room
    await room.open(anna)
    asked = await room.press(anna, "Rules")
    await room.press(anna, "Start")
    assert "has started" in said(await anna.submit_modal(asked, filled_in(asked.modal, game="due-2", clock="day")))
    assert (room.game.seats, room.threads()) == (4, [])


async def test_a_clock_of_days_takes_the_lobby_to_a_thread_and_invites_the_others(club):
    (anna, bruno), room = club.members[:2], club.room
    await room.open(anna, bruno)
    assert "Your table is ready" in said(await room.fill_in(anna, "Rules", clock="day"))
    [thread] = room.threads()
    assert room.live is None
    assert thread.live.setup.clock is Clock.DAY
    assert thread.pings() == [{bruno.id}]


async def test_whoever_changed_the_rules_is_erased_from_the_lobby(club):
    (anna, bruno), room = club.members[:2], club.room
    await room.open(anna, bruno)
    await room.fill_in(bruno, "Rules", level="easy")
    await room.slash(bruno, "privacy")
    await room.press(bruno, "Erase me")
    await room.forge(bruno, room.messages(bruno)[-1], f"erase:{bruno.id}")
    assert "Somebody changed the rules" in text(room.lobby)
    assert str(bruno.id) not in repr(room.live.session)


async def test_each_invitation_holds_seats_and_mentions_its_guests(club):
    (anna, bruno, carla, dino, elsa, _), room = club.members, club.room
    await room.open(anna)
    assert "not seated" in said(await room.press(bruno, "Invite"))
    assert "only other people" in said(await room.fill_in(anna, "Invite", guests=[anna]))
    await room.deny("view_channel", member=elsa)
    assert "cannot use this channel" in said(await room.fill_in(anna, "Invite", guests=[bruno, elsa]))
    await room.fill_in(anna, "Invite", guests=[bruno])
    assert room.pings() == [{bruno.id}]
    await room.fill_in(anna, "Invite", guests=[carla, dino])
    assert room.pings() == [{bruno.id, carla.id, dino.id}]
    assert text(room.lobby).count("held for") == 3
    assert buttons(room.lobby)["Invite"]["disabled"]
    await room.press(carla, "Join")
    assert "**Anna** and **Carla** invite you" in text(room.find("Decline"))
    await room.press(bruno, "Decline")
    assert f"<@{bruno.id}>" not in text(room.find("Decline"))
    await room.press(dino, "Join")
    assert buttons(room.find("invitation has closed")) == {}


async def test_invitations_are_limited(club):
    (anna, bruno), room = club.members[:2], club.room
    await room.open(anna)
    for _ in range(INVITATIONS):
        await room.fill_in(anna, "Invite", guests=[bruno])
    assert room.pings() == [{bruno.id}]
    assert "invitations within an hour" in said(await room.fill_in(anna, "Invite", guests=[club.members[2]]))


async def test_how_to_play_is_private_and_about_this_lobbys_game(club):
    await club.room.open(club.members[0], game="perdere")
    assert "points are bad" in said(await club.room.press(club.members[1], "How to play"))
    assert club.room.lobby
