from bot.pictures import hand_picture
from cogs.delivery import render


async def test_the_movers_hand_is_drawn_once_while_the_move_is_being_stored(club, monkeypatch):
    room, draw, moves_when_drawn = club.room, render._draw, []

    def noting(art, urgent):
        if art.draw is hand_picture:
            moves_when_drawn.append(len(room.game.deals[0].moves))
        return draw(art, urgent)

    await room.start(*club.four)
    monkeypatch.setattr(render, "_draw", noting)
    await room.play(*club.four, moves=2)
    assert moves_when_drawn == [0, 1]
