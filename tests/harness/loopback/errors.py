"""Discord's refusals, with their real status and code."""

_KNOWN = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    200000: (400, "Message was blocked by automatic moderation"),
    240000: (400, "Message blocked by harmful links filter"),
}


class ApiError(Exception):
    """A refusal, by its code."""

    def __init__(self, code, detail=""):
        self.code = code
        self.status, message = _KNOWN[code]
        super().__init__(f"{message}: {detail}" if detail else message)

    def json(self):
        return {"message": str(self), "code": self.code, **({"retry_after": 0.3} if self.status == 429 else {})}


class AttachmentGone(ApiError):
    """Refused as malformed, though the best of bots earns it when one edit overtakes another."""

    def __init__(self):
        super().__init__(50035, "an attachment is neither uploaded nor already on the message")


def require(condition, detail):
    if not condition:
        raise ApiError(50035, detail)
