"""Discord's own state, and what people do to it."""

import asyncio
from collections import defaultdict

from tests.harness.loopback import places, shapes
from tests.harness.loopback.commands import ENTRY_POINT, command_data, is_offered
from tests.harness.loopback.components import BUTTON, SELECT
from tests.harness.loopback.gateway import Gateway
from tests.harness.loopback.interactions import ANSWER_SECONDS, TOKEN_SECONDS, Interaction
from tests.harness.loopback.messages import Message
from tests.harness.loopback.places import Channel, Guild, Role, Thread
from tests.harness.loopback.shapes import BOT, bits


class World:
    """All that Discord knows. Its methods are what members, moderators and the host do."""

    def __init__(self, faults, shards):
        self.faults = faults
        self.link = asyncio.Event()  # cleared, nothing passes either way, and no connection closes
        self.link.set()
        self.gateway = Gateway(self, shards)
        self.gateway_url = None
        self.answer_seconds = ANSWER_SECONDS
        self.strict = True  # a benchmark saves the time that it takes to check components
        self.application = shapes.Application()
        self.installed_by = set()  # the users who have added the application to their own accounts
        self.closed_dms = set()  # the ids of the users who take no DM from the bot
        self.users = {BOT.id: BOT}  # all who have been seen
        self.guilds = {}
        self.channels = {}
        self.messages = defaultdict(dict)  # by channel, then by id, oldest first
        self.interactions = {}  # by token
        self.nonces = {}
        self.commands = []
        self.emoji = {}
        self.watchers = defaultdict(list)  # by channel: called with each message that is sent, edited or deleted
        self.thread_watchers = []  # called with each new thread

    # Places

    def channel(self, guild_id=None, shard=0, **server):
        """A new text channel, in a new server unless one is named. Keywords are the fields of that `Guild`."""
        if guild_id is not None:
            return self._add(Channel(self.guilds[guild_id]), "CHANNEL_CREATE")
        guild_id = shapes.snowflake()
        guild_id += (shard - self.gateway.shard_of(guild_id)) % self.gateway.shards << 22
        guild = self.guilds[guild_id] = Guild(guild_id, **server)
        channel = self._add(Channel(guild))
        self.tell(guild, "GUILD_CREATE", guild.json())
        return channel

    def dm(self, *people):
        """One person's DM with the bot; or, without the bot, the DM of two or the group of more."""
        people = (*people, BOT) if len(people) == 1 else people
        known = (each for each in self.channels.values() if {*each.people} == {*people})
        return next(known, None) or self._add(Channel(None, places.DM if len(people) == 2 else places.GROUP, people))

    def thread(self, parent, type=places.PUBLIC_THREAD, **fields):  # noqa: A002
        thread = self._add(Thread(parent.guild, type, parent=parent, **fields))
        thread.members.add(thread.owner_id)
        self.tell(parent.guild, "THREAD_CREATE", thread.json() | {"newly_created": True})
        for watcher in self.thread_watchers:
            watcher(thread)
        return thread

    def threads(self, parent):
        return [each for each in parent.guild.channels.values() if getattr(each, "parent", None) is parent]

    def change_thread(self, thread, **fields):
        vars(thread).update(fields)
        self.tell(thread.guild, "THREAD_UPDATE", thread.json())

    def delete_channel(self, channel):
        """A channel takes its threads with it, and only the channel is announced."""
        for each in (channel, *self.threads(channel)):
            del self.channels[each.id], channel.guild.channels[each.id]
            for message in self.messages.pop(each.id, {}).values():
                message.deleted = True
        self.tell(channel.guild, "THREAD_DELETE" if isinstance(channel, Thread) else "CHANNEL_DELETE", channel.json())

    def remove_bot(self, guild):
        self.tell(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = guild.has_commands = False

    def deny(self, channel, *permissions, user=BOT):
        """Take these permissions away in a channel and its threads, and give back all others."""
        channel.denied[user.id] = bits(*permissions)
        self.tell(channel.guild, "CHANNEL_UPDATE", channel.json())

    def make_private(self, channel, *roles):
        """Only those who wear one of these roles see it."""
        channel.only_for = roles
        self.tell(channel.guild, "CHANNEL_UPDATE", channel.json())

    def role(self, guild, *permissions, name="a role", position=1):
        return self.add_role(guild, Role(name, bits(*permissions), position))

    def add_role(self, guild, role):
        guild.roles[role.id] = role
        self.tell(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.json()})
        return role

    def give_bot(self, guild, role):
        """A bot is told of changes to its own member without the privileged intent."""
        role.wearers.add(BOT.id)
        self.tell(guild, "GUILD_MEMBER_UPDATE", {"guild_id": str(guild.id), **guild.member(BOT)})

    def enable_activities(self):
        """Discord then adds an Entry Point command of its own."""
        ids = {"id": str(shapes.snowflake()), "application_id": str(shapes.APPLICATION_ID)}
        self.commands.append(ids | {"type": ENTRY_POINT, "name": "launch", "description": "Launch", "handler": 2})

    # What people see and do

    def seen_by(self, user, channel):
        """What a user, or with None anybody who may be there, can scroll through, oldest first."""
        if user and not channel.admits(user):
            return []
        return [message for message in self.messages[channel.id].values() if message.viewer in (None, user)]

    def dead_reply_lines(self, channel):
        """The follow-ups that are shown as replies to something which their readers cannot see."""
        replies = [each for each in self.messages[channel.id].values() if each.replies_to]
        return [
            each for each in replies if each.replies_to.deleted or each.replies_to.viewer not in (None, each.viewer)
        ]

    def offered(self, user, channel):
        """The commands in a user's menu there."""
        installs = self._installs(user, channel)
        return [each for each in self.commands if is_offered(each, user, channel.context, installs)]

    def command(self, user, channel, words, **options):
        """A slash command; or, with a member's menu's name and `target=`, that. An option can be a User or a Role."""
        self.users |= {each.id: each for each in options.values() if isinstance(each, shapes.User)}
        data = command_data(self.offered(user, channel), channel.guild, words, options)
        return self.deliver(Interaction(user, channel, data))

    def click(self, user, message, custom_id, value=None):
        """The button need not be on the message any more, because a client can be behind."""
        assert message.viewer in (None, user), "nobody can click on another's ephemeral message"
        kind = {"component_type": SELECT, "values": [value]} if value else {"component_type": BUTTON}
        return self.deliver(Interaction(user, message.channel, {"custom_id": custom_id, **kind}, message))

    def deliver(self, interaction):
        user, channel = interaction.user, interaction.channel
        assert channel.admits(user), f"{user.name} cannot see that channel"
        while self.interactions and next(iter(self.interactions.values())).age > 2 * TOKEN_SECONDS:
            del self.interactions[next(iter(self.interactions))]
        self.interactions[interaction.token] = interaction
        self.users[user.id] = user
        # Anybody can click on what another's install has posted.
        origin = interaction.clicked and interaction.clicked.origin
        interaction.installs = self._installs(user, channel) or (origin.installs if origin else {})
        self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", interaction.json())
        return interaction

    def chat(self, user, channel):
        """Somebody talks. A bot without the privileged intent is not told what they said."""
        self.post(Message(channel, author=user))

    def post(self, message):
        channel = message.channel
        if isinstance(channel, Thread) and message.viewer is None:
            channel.members |= message.pings
            if channel.archived:
                self.change_thread(channel, archived=False)
        self.messages[channel.id][message.id] = message
        self._announce("MESSAGE_CREATE", message)
        return message

    def write(self, message, body, uploads):
        message.write(body, uploads, self.emoji.keys() if self.strict else None)

    def edit(self, message, body, uploads):
        self.write(message, body, uploads)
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

    def tell(self, guild, event, data):
        """The bot hears only of the servers that it is in."""
        if guild.has_bot:
            self.gateway.dispatch(guild.id, event, data)

    def _add(self, channel, event=None):
        self.channels[channel.id] = channel
        self.users |= {each.id: each for each in channel.people}
        if channel.guild:
            channel.guild.channels[channel.id] = channel
        if event:
            self.tell(channel.guild, event, channel.json())
        return channel

    def _installs(self, user, channel):
        """Who owns each install that reaches a place, by its type: 0 a server's and 1 a user's."""
        owners = {1: user.id} if self.application.user_installs and user in self.installed_by else {}
        if channel.guild.has_commands if channel.guild else channel.has_bot:
            owners[0] = channel.guild_id or 0
        return owners

    def _announce(self, event, message):
        channel = message.channel
        if message.viewer is None and channel.has_bot:
            data = {"id": str(message.id), "channel_id": str(channel.id)} if message.deleted else message.json()
            where = {"guild_id": str(channel.guild_id)} if channel.guild else {}
            self.gateway.dispatch(channel.guild_id, event, data | where)
        for watcher in tuple(self.watchers[channel.id]):
            watcher(message)
