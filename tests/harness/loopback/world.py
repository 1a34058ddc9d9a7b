"""Discord's own state, and what people do to it."""

from collections import defaultdict

from tests.harness.loopback import shapes
from tests.harness.loopback.components import BUTTON, SELECT
from tests.harness.loopback.gateway import Gateway
from tests.harness.loopback.interactions import ANSWER_SECONDS, TOKEN_SECONDS, Interaction, command_data
from tests.harness.loopback.messages import Message
from tests.harness.loopback.shapes import Channel


class World:
    def __init__(self, faults, shards):
        self.faults = faults
        self.gateway = Gateway(self, shards)
        self.gateway_url = None
        self.answer_seconds = ANSWER_SECONDS
        self.guilds = {}  # each server's channels
        self.channels = {}
        self.messages = defaultdict(dict)  # by channel, then by id, oldest first
        self.interactions = {}  # by token
        self.nonces = {}
        self.commands = []
        self.emoji = {}
        self.watchers = defaultdict(list)  # by channel: called with each message that is sent, edited or deleted

    def channel(self, guild_id=None, shard=0):
        """A new text channel, in a new server unless one is named."""
        is_new_server = guild_id is None
        if is_new_server:
            guild_id = shapes.snowflake()
            guild_id += (shard - self.gateway.shard_of(guild_id)) % self.gateway.shards << 22
        channel = Channel(guild_id)
        self.channels[channel.id] = channel
        self.guilds.setdefault(guild_id, []).append(channel)
        if is_new_server:
            self.gateway.dispatch(guild_id, "GUILD_CREATE", shapes.guild(guild_id, [channel]))
        else:
            self.gateway.dispatch(guild_id, "CHANNEL_CREATE", channel.json())
        return channel

    def seen_by(self, user, channel):
        """What a user, or with None a passer-by, can scroll through, oldest first."""
        return [message for message in self.messages[channel.id].values() if message.viewer in (None, user)]

    def command(self, user, channel, words, **options):
        return self.deliver(Interaction(user, channel, command_data(self.commands, words, options)))

    def click(self, user, message, custom_id, value=None):
        """The button need not be on the message any more, because a client can be behind."""
        assert message.viewer in (None, user), "nobody can click on another's ephemeral message"
        kind = {"component_type": SELECT, "values": [value]} if value else {"component_type": BUTTON}
        return self.deliver(Interaction(user, message.channel, {"custom_id": custom_id, **kind}, message))

    def deliver(self, interaction):
        while self.interactions and next(iter(self.interactions.values())).age > 2 * TOKEN_SECONDS:
            del self.interactions[next(iter(self.interactions))]
        self.interactions[interaction.token] = interaction
        self.gateway.dispatch(interaction.channel.guild_id, "INTERACTION_CREATE", interaction.json())
        return interaction

    def chat(self, user, channel):
        """Somebody talks. A bot without the privileged intent is not told what they said."""
        self.post(Message(channel, author=user))

    def post(self, message):
        self.messages[message.channel.id][message.id] = message
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, uploads):
        message.write(body, uploads, self.emoji.keys())
        message.edited = shapes.timestamp()
        self._announce("MESSAGE_UPDATE", message)
        return message

    def delete(self, message):
        message.deleted = True
        self.messages[message.channel.id].pop(message.id, None)
        self._announce("MESSAGE_DELETE", message)

    def clear(self, channel):
        """Forget a channel's history and tokens without telling the bot, to keep a long run small."""
        self.messages.pop(channel.id, None)
        self.watchers.pop(channel.id, None)
        self.interactions = {token: each for token, each in self.interactions.items() if each.channel != channel}

    def _announce(self, event, message):
        channel = message.channel
        if message.viewer is None:
            data = {"id": str(message.id), "channel_id": str(channel.id)} if message.deleted else message.json()
            self.gateway.dispatch(channel.guild_id, event, data | {"guild_id": str(channel.guild_id)})
        for watcher in tuple(self.watchers[channel.id]):
            watcher(message)
