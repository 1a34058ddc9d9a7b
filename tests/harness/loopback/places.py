"""Servers, roles, channels and threads, and what the bot may do in each."""

from collections import defaultdict
from dataclasses import dataclass, field

from tests.harness.loopback.shapes import BOT, JOINED, User, bits, snowflake

TEXT, DM, GROUP, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
IN_SERVER, IN_BOTS_DM, IN_OTHER_DM = 0, 1, 2  # an interaction's contexts
EVERYONE = bits(
    "view_channel",
    "send_messages",
    "attach_files",
    "use_application_commands",
    "create_public_threads",
    "create_private_threads",
    "send_messages_in_threads",
    "use_external_apps",
)
MAX_FILE_BYTES = 10 * 1024 * 1024  # a boosted server allows more
OBFUSCATED = 1 << 17  # a channel's flag
WITHOUT_THE_BOT = bits("attach_files", "embed_links", "mention_everyone")


@dataclass(eq=False)
class Role:
    """A role, and the ids of those who wear it."""

    name: str
    permissions: int = 0
    position: int = 1
    id: int = field(default_factory=snowflake)
    wearers: set = field(default_factory=set)

    def json(self):
        rank = {"permissions": str(self.permissions), "position": self.position}
        return {"id": str(self.id), "name": self.name, "colors": {"primary_color": 0}, **rank}


@dataclass(eq=False)
class Guild:
    """A server, of which everybody is a member."""

    id: int
    has_bot: bool = True
    has_commands: bool = True  # the server has installed the application, with the bot or without
    everyone: int = EVERYONE
    max_threads: int = 1000  # active at once
    max_file_bytes: int = MAX_FILE_BYTES
    blocked_words: tuple = ()  # AutoMod refuses whatever holds one, a private first answer too
    roles: dict = field(default_factory=dict)
    channels: dict = field(default_factory=dict)  # and threads

    @property
    def active_threads(self):
        return [each for each in self.channels.values() if isinstance(each, Thread) and not each.archived]

    def roles_of(self, user_id):
        return [role for role in self.roles.values() if user_id in role.wearers]

    def permissions_of(self, user):
        permissions = self.everyone | (bits("manage_guild", "manage_roles") if user.is_manager else 0)
        for role in self.roles_of(user.id):
            permissions |= role.permissions
        return permissions

    def member(self, user):
        roles = [str(role.id) for role in self.roles_of(user.id)]
        return {"user": user.json(), "roles": roles, "joined_at": JOINED, "flags": 0}

    def json(self):
        roles = [Role("@everyone", self.everyone, 0, self.id), *self.roles.values()]
        return {
            "id": str(self.id),
            "name": "Loopback",
            "unavailable": False,
            "owner_id": "1",
            "preferred_locale": "en-US",
            "features": [],
            "member_count": 5,
            "roles": [role.json() for role in roles],
            "members": [self.member(BOT)],
            "channels": [each.json() for each in self.channels.values() if each.type == TEXT],
            "threads": [each.json() for each in self.active_threads],
        }


@dataclass(eq=False)
class Channel:
    """A server's text channel or, with no guild, a DM or a group."""

    guild: Guild | None
    type: int = TEXT
    people: tuple[User, ...] = ()  # in a DM or a group, the bot too if it is there
    denied: dict = field(default_factory=lambda: defaultdict(int))  # permissions, by user id
    only_for: tuple[Role, ...] | None = None  # the roles that open a private channel
    filter: int | None = None  # the code with which the server refuses every public message here
    id: int = field(default_factory=snowflake)

    @property
    def guild_id(self):
        return self.guild and self.guild.id

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else BOT in self.people

    @property
    def max_file_bytes(self):
        return self.guild.max_file_bytes if self.guild else MAX_FILE_BYTES

    @property
    def talking(self):
        """The permission that it takes to post here."""
        return "send_messages_in_threads" if isinstance(self, Thread) else "send_messages"

    @property
    def context(self):
        return IN_SERVER if self.guild else IN_BOTS_DM if self.has_bot else IN_OTHER_DM

    @property
    def bot_permissions(self):
        """As an interaction gives them."""
        return self.permissions_of(BOT) if self.guild and self.has_bot else WITHOUT_THE_BOT

    def permissions_of(self, user):
        is_shut = self.only_for is not None and not any(user.id in role.wearers for role in self.only_for)
        return self.guild.permissions_of(user) & ~self.denied.get(user.id, 0) & ~(bits("view_channel") * is_shut)

    def admits(self, user):
        return bool(self.permissions_of(user) & bits("view_channel")) if self.guild else user in self.people

    def json(self):
        if self.guild is None:
            others = [each.json() for each in self.people if each != BOT]
            return {"id": str(self.id), "type": self.type, "recipients": others}
        overwrites = [{"id": str(who), "type": 1, "allow": "0", "deny": str(no)} for who, no in self.denied.items()]
        place = {"id": str(self.id), "guild_id": str(self.guild_id), "parent_id": None, "position": 0}
        place |= {"type": self.type, "nsfw": False}
        view = str(bits("view_channel"))
        shut = {"id": str(self.guild_id), "type": 0, "allow": "0", "deny": view}
        if self.has_bot and not self.admits(BOT):  # it is not told who may go where it may not
            return {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [shut], **place}
        if self.only_for is not None:
            overwrites += [
                shut,
                *({"id": str(role.id), "type": 0, "allow": view, "deny": "0"} for role in self.only_for),
            ]
        return {"name": "osteria", "permission_overwrites": overwrites, **place}


@dataclass(eq=False, kw_only=True)
class Thread(Channel):
    """A thread, which takes its permissions from its parent."""

    parent: Channel
    name: str = "a thread"
    owner_id: int = BOT.id
    members: set = field(default_factory=set)  # ids
    archived: bool = False
    locked: bool = False
    invitable: bool = True

    def permissions_of(self, user):
        return self.parent.permissions_of(user)

    def admits(self, user):
        return super().admits(user) and (self.type == PUBLIC_THREAD or user.id in self.members)

    def json(self):
        state = {"archived": self.archived, "locked": self.locked, "invitable": self.invitable}
        return {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner_id),
            "type": self.type,
            "name": self.name,
            "message_count": 0,
            "member_count": len(self.members),
            "thread_metadata": state | {"auto_archive_duration": 1440, "archive_timestamp": JOINED},
        }
