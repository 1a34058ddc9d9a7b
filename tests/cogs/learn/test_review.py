"""The coach, in Discord."""

import pytest

from tests.harness.club import buttons, parts, said, text


async def one_deal_and_stop(club):
    """Anna plays a deal at random, and ends the game."""
    anna = club.members[0]
    await club.room.start(anna, level="medium", special_wins=False, declarations=False)
    await club.room.play(anna, moves=10)
    await club.room.slash(anna, "end")
    [(game_id,)] = await club.database.read("SELECT id FROM games")
    return anna, game_id


@pytest.mark.settings(search=True)
async def test_a_review_is_private_shows_progress_and_is_kept(club):
    anna, game_id = await one_deal_and_stop(club)
    public = club.room.snapshot()
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    assert walk.ephemeral
    assert all(str(card) in text(walk) for hand in club.room.record().game.deals[0].dealt for card in hand)

    club.env.settle_timeout = 300  # no table is open, so no timer can be caught by it
    made = len(club.requests())
    backend, emit = club.env.backend, club.env.backend.emit

    def tap_twice(event, payload, *rest):
        emit(event, payload, *rest)
        if event == "INTERACTION_CREATE":
            again = backend.new_interaction(3, club.room.channel.id, anna.id, club.guild.id)
            again.source_message_id = walk.id
            emit(event, payload | {"id": str(again.id), "token": again.token})

    backend.emit = tap_twice
    await anna.click(walk, label="Next")
    backend.emit = emit
    assert club.room.find("still studying", anna)
    assert "Studying deal 1" in repr(club.requests(made))
    assert "in hindsight" in parts(walk, 12)[0]["items"][0]["description"]
    assert 1 <= text(walk).count("Better: ") <= 3
    chart = text(walk)

    await club.computer.close()
    await club.restart()
    assert "The costliest cards of Anna" in said(await anna.click(walk, label="Next"))
    assert "Next" not in buttons(walk)
    assert said(await anna.click(walk, label="Back")) == chart
    assert "the play of Seat" in said(
        await anna.select(walk, [next(o["value"] for o in parts(walk, 3)[0]["options"] if not o["default"])])
    )
    assert club.room.snapshot() == public


async def test_without_the_search_worker_the_coach_says_so_and_the_review_can_be_tried_again(club):
    anna, game_id = await one_deal_and_stop(club)
    walk = (await club.room.slash(anna, "review", game=game_id)).response
    [apology] = (await anna.click(walk, label="Next")).followups
    assert "not available" in text(apology)
    assert "Next" in buttons(walk)


async def test_only_this_servers_closed_four_player_games_are_reviewed(club):
    anna, room = club.members[0], club.room
    assert "no recent finished game" in said(await room.slash(anna, "review"))
    await room.start(anna, game="due")
    running = room.live.session.id
    assert "No finished game here" in said(await room.slash(anna, "review", game=running))
    await room.slash(anna, "end")
    assert "four-player" in said(await room.slash(anna, "review", game=running))
    elsewhere = club.env.create_guild("Konoba")
    visitor = club.member("Ivo", elsewhere)
    assert "No finished game here" in said(
        await (await club.new_room(elsewhere)).slash(visitor, "review", game=running)
    )
