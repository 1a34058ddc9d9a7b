"""The decks that the cards can be drawn in: one for each folder of `data/decks`."""

from importlib.resources import files

DECK_FOLDERS = files("data") / "decks"
FIRST_DECK = "napoletane"
DECKS = (FIRST_DECK, *sorted({folder.name for folder in DECK_FOLDERS.iterdir() if folder.is_dir()} - {FIRST_DECK}))


def deck_name(deck: str) -> str:
    """Decks, like bids, keep their Italian names in every language."""
    return deck.capitalize()
