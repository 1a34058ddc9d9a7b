import asyncio
import time

from cogs.delivery.pacer import BURST, Pacer


async def test_work_that_can_go_last_does_not_wait_out_a_long_queue():
    pacer = Pacer(50, time.monotonic)
    requests = [asyncio.create_task(pacer.turn()) for _ in range(200)]
    await asyncio.sleep(0)
    await pacer.lull()
    sent = sum(request.done() for request in requests)
    for request in requests:
        request.cancel()
    await asyncio.wait(requests)
    assert BURST <= sent < len(requests) / 2
