"""One event being handled: who sent it, in what language to answer, and the effects so far."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date, datetime, time
from typing import Any, TypeVar

from bot.chat.events import Event, account_of, is_anonymous
from bot.chat.replies import Buttons, Declined, Effects, Reply
from bot.chat.services import PlatformError, Services
from bot.chat.workers import asker
from bot.chat.zones import zone_named
from bot.locales import LANGUAGES, translator
from bot.store import inbox, people
from bot.store.changes import Changes
from bot.store.people import Group, Profile
from games.words.shipped import LANGUAGES as WORDS

T = TypeVar("T")

MAX_JOBS = 10  # of one command, that one account may have waiting in all its chats


OFFERED = " ".join(dict.fromkeys([*LANGUAGES, *WORDS]))
_OFFERED_IN_0_2 = "en ru de fr es pt pl nl"


def spoken_language(code: str, offered: str = OFFERED) -> str:
    """The language for an app's language code: itself if it is offered, or else English."""
    language = code.lower().replace("_", "-").partition("-")[0]
    return language if language in offered.split() else LANGUAGES[0]


class Visit:
    def __init__(self, services: Services, event: Event, known: Profile | None, group: Group | None) -> None:
        self.services = services
        self.db = services.db
        self.event = event
        self.now = services.clock()
        self.effects = Effects()
        self.unvouched = False  # their rights were asked about, and Telegram did not place them in this group
        self.confirmed_in = 0  # a group that they have just been found to be in
        self._known_player, self._known_group = known, group
        sender = event.sender
        self.player = known or Profile(
            sender.id, sender.name, spoken_language(sender.language), offered=OFFERED
        )
        if known and sender.name:  # a tick or a timer carries only the player's id
            # A language that is added later changes nobody's screens or words until they choose it.
            spoken = (
                spoken_language(sender.language, known.offered or _OFFERED_IN_0_2)
                if sender.language
                else known.spoken
            )
            self.player = known._replace(name=sender.name, spoken=spoken)
        self.group = None
        if event.in_group:
            self.group = (group or Group(event.chat, ""))._replace(
                title=event.title or (group.title if group else "")
            )
        self.t = translator((group and group.language) or self.player.language or self.player.spoken)

    @classmethod
    async def begin(cls, services: Services, event: Event) -> "Visit":
        player = await people.profile(services.db, event.sender.id)
        group = await people.group(services.db, event.chat) if event.in_group else None
        return cls(services, event, player, group)

    async def remember_sender(self) -> None:
        if self.group and self.group != self._known_group:
            people.meet_group(self.changes, self.group)
        if is_anonymous(self.player.id) or not self.event.sender.name:
            return
        # A player who has gone on to something else must not have their next text posted as a group's word.
        known, event = self._known_player, self.event
        if (
            known
            and known.setting
            and known.setting == self.player.setting
            and event.kind != "text"
            and not self.group
        ):
            people.change_player(self.changes, self.player.id, setting=None)
        if self.player != self._known_player:
            people.meet_player(self.changes, self.player)
        if self.group and self.group.id not in await people.groups_of(self.db, self.player.id):
            people.join(self.changes, self.group.id, self.player.id, self.day_began())
        if self.confirmed_in:
            people.confirm(self.changes, self.confirmed_in, self.player.id, self.now)

    @property
    def changes(self) -> Changes:
        return self.effects.changes

    @property
    def words(self) -> list[str]:
        """The command's options, in lower case."""
        return self.event.text.lower().split()

    @property
    def languages(self) -> list[str]:
        """Those that the sender is likely to type options in, the screens' first."""
        wishes = (self.t.language, self.player.language, self.player.spoken)
        return [code for code in dict.fromkeys(wishes) if code and code in LANGUAGES]

    @property
    def word_language(self) -> str:
        """The language of the shipped words that are dealt when a command names none."""
        player = self.player
        wishes = (self.group and self.group.language, player.words, player.language, player.kept_words)
        return next((code for code in (*wishes, player.spoken) if code and code in WORDS), WORDS[0])

    @property
    def is_operator(self) -> bool:
        return self.player.id in self.services.policy.admins

    async def administers(self, chat: int) -> bool:
        if is_anonymous(self.player.id):
            return self.event.sender.as_group and chat == self.event.chat
        role = await self.services.platform.role(chat, self.player.id)
        self.unvouched = role == "stranger" and chat == self.event.chat
        return role == "admin"

    async def belongs_to(self, chat: int) -> bool:
        if chat == self.event.chat or chat in await people.groups_of(self.db, self.player.id):
            return True
        try:
            return await self.services.platform.role(chat, self.player.id) != "stranger"
        except PlatformError:
            return False

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run in a worker. A player has one at a time, so that others always find one free."""
        async with self.services.computing.setdefault(self.player.id, asyncio.Lock()):
            asker.set(self.player.id)
            return await self.services.workers.run(function, *arguments)

    @property
    def account(self) -> int:
        return account_of(self.player.id)

    async def read(self, function: Callable[..., T], *arguments: Any, size: int) -> T:
        """Run work on a file or a list of this size, under the cap on memory. Take a turn first."""
        asker.set(self.account)
        return await self.services.workers.read(function, *arguments, size=size)

    async def put_off(self, job: Event) -> None:
        """Queue a job, unless the sender's account has too many waiting."""
        if not await inbox.reserve_job(self.db, self.changes, job.command, self.account, MAX_JOBS):
            raise Declined(self.t("limits.busy", limit=MAX_JOBS))
        self.effects.jobs.append(job)

    async def compute_if(self, slow: bool, function: Callable[..., T], *arguments: Any) -> T:
        """Quick work stays here, since the trip to a worker would cost more."""
        return await self.compute(function, *arguments) if slow else function(*arguments)

    def server_date(self) -> date:
        return datetime.fromtimestamp(self.now, self.services.policy.timezone).date()

    def local_time(self) -> datetime:
        zone = zone_named(self.player.timezone) if self.player.timezone else None
        return datetime.fromtimestamp(self.now, zone or self.services.policy.timezone)

    def day_began(self) -> float:
        local = self.local_time()
        return datetime.combine(local.date(), time(), local.tzinfo).timestamp()

    def say(self, text: str, buttons: Buttons = (), **more: Any) -> None:
        """A new message. In a group it quotes what it answers."""
        event = self.event
        quote = event.message if event.in_group and not event.pressed else None
        if self.group and not more.get("merge") and event.kind != "job":
            # A member who repeats a command must not use up the group's twenty messages a minute.
            more["merge"] = f"{event.command}:{self.player.id}:{event.topic}:{len(self.effects.replies)}"
        self.effects.replies.append(Reply(event.chat, text, buttons, event.topic, quote=quote, **more))

    def show(self, text: str, buttons: Buttons = ()) -> None:
        """A screen: it takes the place of the one whose button was pressed, or else is a new message."""
        if self.event.pressed and self.event.message:
            self.say(text, buttons, edit=self.event.message, merge=f"screen:{self.event.message}")
        else:
            self.say(text, buttons)


Handler = Callable[[Visit], Awaitable[None]]
