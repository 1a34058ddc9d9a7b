"""Discord's refusals, with their real status and code."""

_KNOWN = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50006: (400, "Cannot send an empty message"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
}


class ApiError(Exception):
    def __init__(self, code, detail=""):
        self.code = code
        self.status, message = _KNOWN[code]
        super().__init__(f"{message}: {detail}" if detail else message)


class AttachmentGone(ApiError):
    """Refused as malformed, though the best of bots earns it when one edit overtakes another."""

    def __init__(self):
        super().__init__(50035, "an attachment is neither uploaded nor already on the message")


def require(condition, detail):
    if not condition:
        raise ApiError(50035, detail)
