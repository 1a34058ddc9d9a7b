"""What the members can see of the simulated server."""

import simcord
from simcord.backend.access import can_access_channel
from simcord.components import walk_components

from tests.harness.monkey.inputs import CHANNEL, ROLE

RECENT = 12  # messages that a member scrolls back through


class View:
    """Finds channels, messages and controls, those that the bot has made included."""

    def __init__(self, club, members):
        self.club, self.backend, self.members = club, club.env.backend, members

    def controls(self, beginning=""):
        """Everything that anybody could press now: each with who would, and its message."""
        found = []
        for member in self.members:
            for channel in (*self.channels(member), member.user.dm_channel):
                actor = member if channel.guild else member.user
                for message in self.recent(channel, member.id):
                    controls = (each for each in controls_on(message) if each["custom_id"].startswith(beginning))
                    found += [(actor, message, control) for control in controls]
        return found

    def recent(self, channel, viewer=None):
        return [each for each in self.backend.messages[channel.id].values() if each.visible_to(viewer)][-RECENT:]

    def channels(self, member=None):
        env, guild = self.club.env, self.club.guild
        ours = [each for each in self.backend.channels.values() if each.guild_id == guild.id]
        seen = [each for each in ours if member is None or can_access_channel(env, each.id, member)]
        return [simcord.ChannelHandle(env, guild, each) for each in seen]

    def things(self, kind):
        if kind == CHANNEL:
            return [self.club.room.channel]
        return list(self.club.guild.roles.values()) if kind == ROLE else self.members

    def only_viewer(self, message):
        if message.is_ephemeral:
            return int(message.interaction_metadata["user"]["id"])
        return next((user for user, dm in self.backend.dm_channels.items() if dm == message.channel_id), None)


def controls_on(message):
    parts = walk_components(message.components) if message else ()
    return [part for part in parts if "custom_id" in part and not part.get("disabled")]


def kind_of(control):
    return control["custom_id"].partition(":")[0]
