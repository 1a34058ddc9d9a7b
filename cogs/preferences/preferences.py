"""`/tressette preferences`: what each person chooses for themselves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.engine import parse_cards
from bot.pictures import hand_picture
from bot.preferences.service import Preferences
from bot.text.translations import N_, Language
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click, command
from cogs.interactions.options import given
from cogs.interactions.router import Access, unknown_button
from cogs.ui.blocks import Art, Block, Screen, custom_id, rows
from cogs.ui.controls import choice_button
from cogs.ui.settings import DECK_CHOICES, NO_DECK


@dataclass(frozen=True, slots=True)
class _Question:
    """One field of `Preferences`, as it is asked."""

    title: str
    help: str  # also the option's description, so at most 100 characters
    answers: Mapping[str, tuple[str, object]]  # a label and a value, by the name that a button carries


_SWITCH = {"on": (N_("Yes"), True), "off": (N_("No"), False)}
_PACES = {"slow": (N_("Slow"), 2.0), "normal": (N_("Normal"), 1.0), "fast": (N_("Fast"), 0.3)}
_DECKS = {deck: (name, None if deck == NO_DECK else deck) for deck, name in DECK_CHOICES.items()}
_SAMPLE = parse_cards("Rd Cc 3s Ab Fs")
_QUESTIONS = {
    "pictures": _Question(
        N_("Pictures"),
        N_("Pictures in your hand, the lesson and the rules. Public messages keep theirs"),
        {"on": (N_("With pictures"), True), "off": (N_("Text only"), False)},
    ),
    "explanations": _Question(
        N_("Explanations"), N_("Short lines in your hand that explain signals, bids and sums"), _SWITCH
    ),
    "pace": _Question(N_("Pace"), N_("How fast the computers play when you are alone with them"), _PACES),
    "forced_cards": _Question(
        N_("Play a forced card for me"),
        N_("Your only legal card plays itself, if you are alone with computers or it is your last of the deal"),
        _SWITCH,
    ),
    "turn_messages": _Question(
        N_("Message me on my turn"), N_("A direct message when it is your turn in a game with days for a move"), _SWITCH
    ),
    "deck": _Question(N_("Deck"), N_("The cards that you see. Automatic follows your language"), _DECKS),
}


class OwnPreferences(Feature):
    """A person's preferences, changed by an option or with one tap."""

    @command(N_("Show or change how the game looks and plays for you"), access=Access.ANYWHERE)
    @app_commands.describe(**{name: question.help for name, question in _QUESTIONS.items()})
    @app_commands.choices(pace=[Choice(name=label, value=name) for name, (label, _) in _PACES.items()])
    @app_commands.choices(deck=[Choice(name=label, value=name) for name, label in DECK_CHOICES.items()])
    @click("preferences")
    async def preferences(
        self,
        interaction: Interaction,
        *,
        pictures: bool | None = None,
        explanations: bool | None = None,
        pace: str | None = None,
        forced_cards: bool | None = None,
        turn_messages: bool | None = None,
        deck: str | None = None,
    ) -> None:
        options = {
            "pictures": pictures,
            "explanations": explanations,
            "pace": _PACES[pace][1] if pace else None,
            "forced_cards": forced_cards,
            "turn_messages": turn_messages,
        }
        if changes := given(options) | ({"deck": _DECKS[deck][1]} if deck else {}):
            await self._change(interaction, **changes)
        await replies.send(interaction, self._screen(interaction))

    @click("noturnmessages")
    async def stop_turn_messages(self, interaction: Interaction) -> None:
        await self.app.preferences.change(interaction.user.id, turn_messages=False)
        t = replies.language_of(interaction)
        await replies.say(interaction, t("From now on I will mention you at the table instead."))

    @click("prefer", Access.ANYWHERE)
    async def prefer(self, interaction: Interaction, name: str, answer: str) -> None:
        try:
            _, value = _QUESTIONS[name].answers[answer]
        except KeyError:
            raise unknown_button() from None
        await self._change(interaction, **{name: value})
        await replies.update(interaction, self._screen(interaction))

    async def _change(self, interaction: Interaction, **changes: object) -> None:
        await self.app.preferences.change(interaction.user.id, **changes)
        self.bot.dispatch("preferences_changed", interaction.user.id)

    def _screen(self, interaction: Interaction) -> Screen:
        return Screen.of(*_blocks(replies.language_of(interaction), self.app.preferences.of(interaction.user.id)))


def _blocks(t: Language, chosen: Preferences) -> Iterator[Block]:
    yield "### " + t("Your preferences")
    for name, question in _QUESTIONS.items():
        yield f"**{t(question.title)}**\n-# {t(question.help)}"
        yield from rows(
            choice_button(t(label), custom_id("prefer", name, answer), chosen=value == getattr(chosen, name))
            for answer, (label, value) in question.answers.items()
        )
    yield Art.of(hand_picture, t, _SAMPLE)
    yield "-# " + t("Each tap is saved, and holds wherever you play.")
