"""The one way to try something again."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt, stop_never, wait_exponential

from data.database import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")


def is_storage_fault(error: BaseException) -> bool:
    return isinstance(error, StorageError)


async def retrying(
    work: Callable[[], Awaitable[T]],
    is_passing: Callable[[BaseException], bool] = is_storage_fault,
    *,
    attempts: int | None = None,
    first: float = 10,
    longest: float = 600,
) -> T:
    """Do the work until it succeeds, fails in a way that will not pass, or has had its attempts.

    The wait is `first` seconds, and doubles each time up to `longest`.
    """

    async def attempt() -> T:  # tenacity would not await a lambda's result
        return await work()

    return await AsyncRetrying(
        retry=retry_if_exception(is_passing),
        stop=stop_after_attempt(attempts) if attempts else stop_never,
        wait=wait_exponential(first, longest),
        before_sleep=_warn,
        reraise=True,
    )(attempt)


def _warn(state: RetryCallState) -> None:
    log.warning("Will try again in %.0f s: %r", state.upcoming_sleep, state.outcome and state.outcome.exception())
