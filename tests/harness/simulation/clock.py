"""Virtual time. Importing this takes over the process's clocks, so it comes before every other import."""

import asyncio
import selectors
import time

_EPOCH = 1_800_000_000
_LAP = 1e-6  # seconds; on a clock that stood quite still, a wait for a rounding error would never end
_now = 0.0


def reset():
    global _now
    _now = 1000.0


class _Selector(selectors.SelectSelector):
    def select(self, timeout):
        global _now
        assert timeout is not None, "everything is waiting, and nothing is due"
        _now += max(timeout, _LAP)
        return []


class Loop(asyncio.SelectorEventLoop):
    """Jumps to its next timer, and has no threads."""

    def __init__(self):
        super().__init__(_Selector())

    def run_in_executor(self, executor, work, *arguments):
        async def run():
            await asyncio.sleep(0.005)
            return work(*arguments)

        return self.create_task(run())


time.monotonic = lambda: _now
time.time = lambda: _EPOCH + _now
