"""A user's mistake, as opposed to a bug."""

from bot.text.translations import Language


class Refusal(Exception):
    """One private sentence that says what to do next. Mark the message with `N_`; it is translated when shown."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def sentence(self, t: Language) -> str:
        return t(self.message, **self.values)
