"""What a person can do in the simulated Discord, as the interactions that their client would send."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcord.backend import Backend, serializers
from simcord.backend.models import Channel, Interaction, Message
from simcord.components import walk_components
from simcord.enums import AppCommandType, InteractionType, OptionType
from simcord.interactions import base_payload, command_leaves

from bot.demo import places
from bot.text.translations import N_

Json = dict[str, Any]

OF_IDS = (OptionType.USER, OptionType.CHANNEL, OptionType.ROLE, OptionType.MENTIONABLE)
SELECTS_OF_IDS = (5, 6, 7, 8)
LABEL, ROW = 18, 1
NAMED = re.compile(r"(?<!\S)@(\w+)")


class NotOffered(Exception):
    """Discord's own client would not let this be sent. The argument says why, ready to be translated."""


@dataclass
class Person:
    """One person's Discord client. An action returns the interaction at once, and the bot answers in its own time."""

    backend: Backend
    id: int
    locale: str = "en"
    dismissed: set[int] = field(default_factory=set)  # private messages
    read: dict[int, int] = field(default_factory=dict)  # the newest message seen in each channel

    @property
    def name(self) -> str:
        return self.backend.get_user(self.id).name

    def channels(self) -> list[Channel]:
        return [each for each in self.backend.channels.values() if places.may_enter(self.backend, each, self.id)]

    def channel(self, channel_id: int) -> Channel:
        channel = self.backend.channels.get(channel_id)
        if channel is None or not places.may_enter(self.backend, channel, self.id):
            raise NotOffered(N_("You have no access to that channel."))
        return channel

    def messages(self, channel_id: int) -> list[Message]:
        stored = self.backend.messages[self.channel(channel_id).id].values()
        return [each for each in stored if each.visible_to(self.id) and each.id not in self.dismissed]

    def commands(self, channel_id: int, kind: int = AppCommandType.CHAT_INPUT) -> dict[str, tuple[Json, Json]]:
        """By its full name, each command on offer: as it was synced, and the part of that which holds its options."""
        offered = places.commands_in(self.backend, self.channel(channel_id), self.id, kind)
        return {" ".join(path): (command, leaf) for command in offered for path, leaf in command_leaves(command)}

    def say(self, channel_id: int, text: str) -> None:
        """As Discord's client does, it turns `@Name` into a mention."""
        ids = {user.name.casefold(): user.id for user in self.backend.users.values()}
        text = NAMED.sub(lambda name: f"<@{ids[key]}>" if (key := name[1].casefold()) in ids else name[0], text)
        self.backend.create_message(self.channel(channel_id).id, self.id, text)

    def command(self, channel_id: int, name: str, options: Mapping[str, Any], typing: str | None = None) -> Interaction:
        """Send a slash command, or with `typing` ask for suggestions for that option."""
        command, leaf = self._offered(channel_id, name, AppCommandType.CHAT_INPUT)
        types = {option["name"]: option["type"] for option in leaf.get("options", ())}
        given: list[Json] = [
            {"name": key, "type": types[key], "value": str(value) if types[key] in OF_IDS else value}
            | ({"focused": True} if key == typing else {})
            for key, value in options.items()
        ]
        resolved = self._resolve(channel_id, (each["value"] for each in given if each["type"] in OF_IDS))
        nesting = (OptionType.SUBCOMMAND, OptionType.SUBCOMMAND_GROUP)
        for part, nested in zip(reversed(name.split()[1:]), nesting, strict=False):
            given = [{"name": part, "type": nested, "options": given}]
        data = {key: command[key] for key in ("id", "name", "type")} | {"options": given, "resolved": resolved}
        kind = InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE if typing else InteractionType.APPLICATION_COMMAND
        interaction = self._send(kind, channel_id, data)
        interaction.command_name = name
        return interaction

    def menu(self, channel_id: int, name: str, user_id: int) -> Interaction:
        """Choose a command from somebody's menu."""
        command, _ = self._offered(channel_id, name, AppCommandType.USER)
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(user_id), "resolved": self._resolve(channel_id, [str(user_id)])}
        return self._send(InteractionType.APPLICATION_COMMAND, channel_id, data)

    def press(
        self, channel_id: int, message_id: int, custom_id: str, values: Sequence[str] | None = None
    ) -> Interaction:
        """Press a button, or choose `values` in a select. As on Discord, it may have left the message a moment ago."""
        message = next((each for each in self.messages(channel_id) if each.id == message_id), None)
        if message is None:
            raise NotOffered(N_("That message has been deleted."))
        data: Json = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            kinds = {each.get("custom_id"): each["type"] for each in walk_components(message.components)}
            data |= {"component_type": kinds.get(custom_id, 3), "values": list(values)}
        if data["component_type"] in SELECTS_OF_IDS:
            data["resolved"] = self._resolve(channel_id, data["values"])
        return self._send(InteractionType.MESSAGE_COMPONENT, channel_id, data, message)

    def submit(self, opener: Interaction, answers: Mapping[str, Any]) -> Interaction:
        """Send the form that answered `opener`, with the answers by custom_id."""
        if opener.modal is None or opener.user_id != self.id:
            raise NotOffered(N_("This interaction failed."))
        chosen: list[str] = []

        def filled(part: Json) -> Json:
            if part["type"] == LABEL:
                return {"type": LABEL, "component": filled(part["component"])}
            if part["type"] == ROW:
                return {"type": ROW, "components": [filled(each) for each in part["components"]]}
            if "custom_id" not in part:
                return {"type": part["type"]}
            answer = answers[part["custom_id"]]
            if part["type"] in SELECTS_OF_IDS:
                chosen.extend(answer)
            key = "values" if isinstance(answer, list) else "value"
            return {"type": part["type"], "custom_id": part["custom_id"], key: answer}

        data = {"custom_id": opener.modal["custom_id"], "components": [filled(p) for p in opener.modal["components"]]}
        data["resolved"] = self._resolve(opener.channel_id, chosen)
        source = self.backend.messages[opener.channel_id].get(opener.source_message_id or 0)
        return self._send(InteractionType.MODAL_SUBMIT, opener.channel_id, data, source)

    def _offered(self, channel_id: int, name: str, kind: int) -> tuple[Json, Json]:
        if (found := self.commands(channel_id, kind).get(name)) is None:
            raise NotOffered(N_("That command is not offered here."))
        return found

    def _resolve(self, channel_id: int, ids: Iterable[str]) -> Json:
        """Describe the people, roles and channels that were chosen."""
        backend, here = self.backend, self.channel(channel_id)
        resolved: Json = {"users": {}, "members": {}, "roles": {}, "channels": {}}
        for each in ids:
            if int(each) in backend.users:
                resolved["users"][each] = serializers.user_payload(backend.users[int(each)])
                if places.context_of(backend, here) == places.IN_SERVER:
                    resolved["members"][each] = places.member_of(backend, here, int(each))
            elif int(each) in backend.channels:
                channel = self.channel(int(each))
                permissions = places.member_of(backend, channel, self.id)["permissions"]
                resolved["channels"][each] = {
                    **serializers.channel_payload(backend, channel),
                    "permissions": permissions,
                }
            else:
                resolved["roles"][each] = serializers.role_payload(backend.get_role(here.guild_id or 0, int(each)))
        return resolved

    def _send(self, kind: int, channel_id: int, data: Json, source: Message | None = None) -> Interaction:
        channel = self.channel(channel_id)
        interaction, payload = base_payload(
            self.backend, type=kind, channel_id=channel.id, guild_id=channel.guild_id, user_id=self.id, data=data
        )
        payload["locale"] = "en-US" if self.locale == "en" else self.locale
        places.locate(self.backend, channel, self.id, payload)
        if source:
            interaction.source_message_id = source.id
            payload["message"] = serializers.message_payload(self.backend, source)
        self.backend.emit("INTERACTION_CREATE", payload)
        return interaction
