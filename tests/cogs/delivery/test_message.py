"""When a write counts as known. The simulation seldom meets these orders, since a new picture hides them."""

from cogs.delivery.live import LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.writers import TokenWriter
from cogs.ui.blocks import Screen

OLD, NEW = Screen.of("old"), Screen.of("new")


async def a_live_message():
    outbox = Outbox(0)
    await outbox.stop()
    return LiveMessage(outbox, TokenWriter(private=True), "a hand")


async def test_of_two_writes_that_overlap_neither_is_known_to_have_landed_last():
    message = (await a_live_message()).adopt(1)
    with message.writing():
        with message.writing():
            message.shown = OLD
        message.shown = NEW
    assert message.shown is None
    with message.writing():
        message.shown = NEW
    assert message.shown == NEW


async def test_a_message_that_is_tapped_or_deleted_before_its_post_is_answered_is_not_taken_as_posted():
    live = await a_live_message()
    with live.adopt(2).writing():
        live.messages[2].shown = NEW
    live.outbox.deleted([3])
    for message_id in (1, 2, 3):
        live.posted(message_id, OLD)
    assert [live.messages[each].shown for each in (1, 2)] == [OLD, None]
    assert [live.messages[each].is_gone for each in (1, 2, 3)] == [False, False, True]
