"""Why a table cannot be shown in its channel, in words."""

from bot.text.translations import N_, Language
from cogs.delivery.faults import Fault
from cogs.interactions.permissions import MissingPermission

_TROUBLES = {
    Fault.FORBIDDEN: N_("Discord does not let me post here; if this is a private thread, mention me to add me to it."),
    Fault.FILTERED: N_("This server's filter blocks the table, so ask a manager to exempt me from AutoMod."),
    Fault.KEEPS_BEING_DELETED: N_("Something deletes the table as soon as I post it, so play from your hand for now."),
}


def posting_warning(t: Language, permission: str | None, fault: Fault | None = None) -> str | None:
    if permission:
        return MissingPermission(permission).sentence(t)
    return t(_TROUBLES[fault]) if fault else None
