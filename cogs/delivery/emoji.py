"""Uploads the deck as application emoji, once."""

import asyncio
import logging

from bot.engine import PACK, Card
from bot.pictures import card_emoji
from cogs.delivery.faults import NETWORK_ERRORS, Fault, backoff, fault_of
from cogs.delivery.post import Post

log = logging.getLogger(__name__)

ATTEMPTS = 4


async def load_faces(post: Post) -> None:
    """Fill `post.faces` with all forty cards or none, so that a hand is never half in each style."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            post.faces.update(await _upload_missing(post))
            return
        except NETWORK_ERRORS as error:
            if fault_of(error) is not Fault.PASSING or attempt == ATTEMPTS:
                log.warning("The card emoji could not be uploaded, so standard emoji stand in: %r", error)
                return
            await asyncio.sleep(backoff(attempt))


async def _upload_missing(post: Post) -> dict[Card, str]:
    known = {emoji.name: emoji for emoji in await post.bot.fetch_application_emojis()}
    for card in PACK:
        if _name(card) not in known:
            await post.pacer.turn()
            known[_name(card)] = await post.bot.create_application_emoji(name=_name(card), image=card_emoji(card))
    return {card: str(known[_name(card)]) for card in PACK}


def _name(card: Card) -> str:
    return f"card_{card}"
