from bot.pictures import hand_picture
from cogs.delivery.drawing import FOR_ANSWERS


async def test_the_movers_hand_is_drawn_once_while_the_move_is_being_stored(club, monkeypatch):
    room, submit, moves_when_drawn = club.room, FOR_ANSWERS._submit, []

    def noting(art):
        if art.draw is hand_picture:
            moves_when_drawn.append(len(room.game.deals[0].moves))
        return submit(art)

    await room.start(*club.four)
    monkeypatch.setattr(FOR_ANSWERS, "_submit", noting)
    await room.play(*club.four, moves=2)
    assert moves_when_drawn == [0, 1]
