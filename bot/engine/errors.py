"""What the rules refuse. Messages are in English, for the command line; screens word their own."""


class RulesError(ValueError):
    """Anything that the rules or the notation do not allow."""


class InvalidNotation(RulesError):
    """Text that is no card or move at all."""


class InvalidRules(RulesError):
    """An unknown game or house rule, or a number of seats that the game does not have."""


class InvalidRecord(RulesError):
    """A record that cannot be replayed. The message names the place and the cause."""


class IllegalMove(RulesError):
    """A well-formed move that may not be made now."""


class CardNotHeld(IllegalMove):
    """The card is not in the mover's hand."""


class MustFollowSuit(IllegalMove):
    """The mover holds a card of the suit led."""


class SignalNotAllowed(IllegalMove):
    """The mover is not on lead, or this table plays in silence."""


class FalseSignal(IllegalMove):
    """The signal is not true of the mover's hand."""
