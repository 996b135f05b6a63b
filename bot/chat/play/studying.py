"""The words that a player has to study: their lists, and which words are due, new or known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from bot.chat.events import NEW_MESSAGE
from bot.chat.lexicons import Library, Run
from bot.chat.play.sources import visible_lists
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.store.database import Database
from bot.store.lists import classes, study, wordlists
from bot.store.lists.study import WordKey
from bot.store.lists.wordlists import WordList
from bot.store.results import EVERYONE
from games.study import Deck, Entry, Memory

MAX_WORDS = 10_000  # of a list that can be studied
MAX_IN_ALL = 20_000  # words of the lists that are studied together


class Course(NamedTuple):
    """A list with its words that can be asked now."""

    word_list: WordList
    deck: Deck
    entries: Mapping[int, Entry]  # the deck's, without the blocked ones


async def course_of(db: Database, library: Library, found: WordList, run: Run | None = None) -> Course:
    if found.word_count > MAX_WORDS:
        return Course(found, Deck(found.language, {}, {}, 0), {})
    deck = await library.deck(found.version, run)
    blocked = await wordlists.blocked(db, found.chat, found.name)
    if not blocked:
        return Course(found, deck, deck.entries)
    return Course(
        found, deck, {key: each for key, each in deck.entries.items() if each.letters not in blocked}
    )


async def courses(visit: Visit, lists: Sequence[WordList]) -> list[Course]:
    return [
        await course_of(visit.db, visit.services.library, found, visit.services.workers.run)
        for found in lists
    ]


async def own_lists(visit: Visit) -> list[WordList]:
    """The lists that a bare /study covers.

    Of everyone's lists, those are the ones that the player has begun, unless they have no other.
    """
    rows, linked = (
        await classes.of_player(visit.db, visit.player.id),
        await classes.joined_by(visit.db, visit.player.id),
    )
    begun = {list_id for list_id, pupil in rows.items() if pupil.studied}
    visible = [each for each in await visible_lists(visit) if each.word_count <= MAX_WORDS]
    own = [
        each for each in visible if each.chat != EVERYONE or each.id in begun or each.id in linked
    ] or visible
    # A list with no link came when it was loaded, which its id tells.
    own.sort(key=lambda each: (0, linked.index(each.id)) if each.id in linked else (1, -each.id))
    room, chosen = MAX_IN_ALL, set()
    for each in sorted(own, key=lambda each: each.id not in begun):
        if each.word_count <= room:
            room -= each.word_count
            chosen.add(each.id)
    return [each for each in own if each.id in chosen]


def day_of(visit: Visit, moment: float | None = None) -> int:
    """The ordinal of the player's date, by default of today."""
    now = visit.local_time()
    return (now if moment is None else datetime.fromtimestamp(moment, now.tzinfo)).toordinal()


async def last_studied(visit: Visit) -> float:
    """When the player last gave an answer, or 0."""
    rows = await classes.of_player(visit.db, visit.player.id)
    return max((pupil.studied or 0 for pupil in rows.values()), default=0)


@dataclass(frozen=True)
class Workload:
    """Some lists, as one player knows them today."""

    courses: Sequence[Course]
    memories: Mapping[WordKey, Memory]  # only of words that are in the courses
    day: int

    @classmethod
    async def of(
        cls, visit: Visit, lists: Sequence[WordList], fresh: Mapping[WordKey, Memory] | None = None
    ) -> "Workload":
        """`fresh` holds what is not committed yet."""
        found = await courses(visit, lists)
        entries = {each.word_list.id: each.entries for each in found}
        stored = await study.memories(visit.db, visit.player.id, list(entries)) | dict(fresh or {})
        current = {word: each for word, each in stored.items() if word[1] in entries.get(word[0], ())}
        return cls(found, current, day_of(visit))

    @property
    def total(self) -> int:
        return sum(len(each.entries) for each in self.courses)

    @property
    def known(self) -> int:
        return sum(each.known for each in self.memories.values())

    @property
    def learning(self) -> int:
        return len(self.memories) - self.known

    @property
    def new(self) -> int:
        return self.total - len(self.memories)

    @cached_property
    def due(self) -> list[WordKey]:
        return [word for word in self.soonest if self.memories[word].is_due(self.day)]

    @cached_property
    def soonest(self) -> list[WordKey]:
        """Every word that was begun, in the order in which they fall due."""
        return sorted(self.memories, key=lambda word: (self.memories[word].due, self.memories[word].known))


async def words_due(visit: Visit) -> int:
    if not await last_studied(visit):
        return 0
    return len((await Workload.of(visit, await own_lists(visit))).due)


async def due_notice(visit: Visit) -> tuple[list[str], list[Button]]:
    """A line and a key for another screen, if any words are due."""
    if count := await words_due(visit):
        key = Button(visit.t.plain("study.button.start"), f"{NEW_MESSAGE}/study")
        return [visit.t("study.due", count=count)], [key]
    return [], []
