"""The cast of a set position, for whoever asked to see it."""

from discord import Interaction

from bot.engine import View
from bot.text.words import COMPUTER_NAMES
from cogs.interactions import replies
from cogs.interactions.feature import Feature
from cogs.ui.exercise import Cast


def of(feature: Feature, interaction: Interaction, people: tuple[str | None, ...]) -> Cast:
    is_text_only = not feature.app.preferences.of(interaction.user.id).pictures
    t = replies.language_of(interaction)
    return Cast(t, feature.faces(t), people, is_text_only)


def around(feature: Feature, interaction: Interaction, view: View) -> Cast:
    """The reader goes by their own name, which fits every sentence that "You" would not."""
    t, seat = replies.language_of(interaction), view.seat
    assert seat is not None
    people = [
        t("Partner") if each in view.sides[view.side_of(seat)] else COMPUTER_NAMES[each] for each in range(view.seats)
    ]
    people[seat] = interaction.user.display_name
    return of(feature, interaction, tuple(people))
