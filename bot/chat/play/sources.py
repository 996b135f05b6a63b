"""Which word list a game is dealt from."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.chat.events import is_anonymous
from bot.chat.options import GameRequest
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import people
from bot.store.ids import parse_id
from bot.store.lists import classes, wordlists
from bot.store.lists.wordlists import WordList
from bot.store.results import EVERYONE
from games.dealing import Draw, draw_several
from games.game import AnyGame, Card, Options, Refusal
from games.words.lexicon import Lexicon
from games.words.meanings import masked
from games.words.shipped import LANGUAGES

_MOST_WORDS_IN_NAME = 16
_TRIED_FOR_A_CARD = 30  # words, since a list may have clues for only a few
_REMEMBERED_CARDS = 2000


class Source(NamedTuple):
    language: str = ""  # empty for a game without words
    word_list: WordList | None = None
    watched: bool = False  # the list's managers see the result

    @property
    def version(self) -> int | None:
        return self.word_list.version if self.word_list else None

    @property
    def name(self) -> str:
        return self.word_list.name if self.word_list else self.language

    @property
    def group(self) -> int:
        return self.word_list.group if self.word_list else EVERYONE

    @property
    def personal(self) -> bool:
        """Whether it is a player's own list. They chose its words, so it earns nobody points."""
        return bool(self.word_list and self.word_list.personal)


def plain_name(typed: str) -> str:
    """A typed list name as it is stored and compared: `Unit 3` is `unit-3`."""
    return "-".join(unicodedata.normalize("NFC", typed.encode(errors="replace").decode().lower()).split())


def _without_dots(name: str) -> str:
    """Names are lower-cased with no language, which misspells the Turkish `IŞIK` and `İki`."""
    return plain_name(name).replace("i\u0307", "i").replace("ı", "i")


def join_name(words: Sequence[str], names: Collection[str]) -> list[str]:
    """The words of a command. Those at its start that spell one of the names, as `Unit 3` does, become it."""
    for count in range(min(len(words), _MOST_WORDS_IN_NAME), 1, -1):
        if (name := plain_name(" ".join(words[:count]))) in names:
            return [name, *words[count:]]
    return list(words)


async def words_with_name(visit: Visit) -> list[str]:
    """`visit.words`, with a list's name as one word where it comes first or after `list=`."""
    words = visit.words
    start = next((index for index, word in enumerate(words) if word.startswith("list=")), 0)
    if len(words) - start < 2 or visit.event.pressed:
        return words
    prefix = "list=" if words[start].startswith("list=") else ""
    return words[:start] + join_name(
        words[start:], {prefix + each.name for each in await visible_lists(visit)}
    )


def reference(list_id: int) -> str:
    """How a button names a list: by its id, since a name may not fit in the button's data."""
    return f"#{list_id:x}"


async def visible_lists(visit: Visit) -> list[WordList]:
    """The loaded lists that the player can use here.

    Of several with one name, the first is meant: their own, the latest link's, a group's, everyone's.
    In a group, a teacher can also use those of their own lists that they have given to a class.
    """
    if visit.group:
        found = await wordlists.of_chats(visit.db, [visit.group.id, EVERYONE, visit.player.id])
        return [each for each in found if not each.personal or await classes.has_class(visit.db, each.id)]
    linked = await wordlists.with_ids(visit.db, await classes.joined_by(visit.db, visit.player.id))
    others = await wordlists.of_chats(
        visit.db, [visit.player.id, *await people.groups_of(visit.db, visit.player.id), EVERYONE]
    )
    return list(dict.fromkeys([*(each for each in others if each.personal), *linked, *others]))


async def came_by_link(visit: Visit, found: WordList) -> bool:
    return found.id in await classes.joined_by(visit.db, visit.player.id)


async def is_watched(visit: Visit, found: WordList) -> bool:
    """Whether the player is in the list's class, and so in its report and its standings."""
    return bool(found.group) or await came_by_link(visit, found)


async def _is_in_class(visit: Visit, found: WordList) -> bool:
    """Whether the player teaches or learns the list in a class, and so may use its keys in a group."""
    is_theirs = found.chat == visit.player.id or await came_by_link(visit, found)
    return is_theirs and await classes.has_class(visit.db, found.id)


async def find_list(visit: Visit, name: str) -> WordList:
    if name.startswith("#"):
        list_id = parse_id(name[1:])
        found = await wordlists.get(visit.db, list_id) if list_id else None
        if found and found.chat in (EVERYONE, visit.event.chat):
            return found
        if (
            found
            and not visit.group
            and (await came_by_link(visit, found) or (found.group and await visit.belongs_to(found.group)))
        ):
            return found
        if found and visit.group and found.personal and await _is_in_class(visit, found):
            return found
        raise Declined(visit.t("lists.gone"))
    lists = await visible_lists(visit)
    for key in (plain_name, _without_dots):
        for found in lists:
            if key(found.name) == key(name):
                return found
    raise Declined(
        visit.t("lists.unknown", name=name[:40]), [[Button(visit.t.plain("menu.lists"), "/lists")]]
    )


async def source_for(visit: Visit, game: AnyGame, choice: GameRequest) -> Source:
    if not game.uses_words:
        return Source()
    if not game.takes_lists:
        return Source(choice.language or visit.word_language)
    # `list=de` means the language, unless a loaded list had that name before the language was shipped.
    if choice.word_list in LANGUAGES and all(
        each.name != choice.word_list for each in await visible_lists(visit)
    ):
        return Source(choice.word_list)
    found = await find_list(visit, choice.word_list) if choice.word_list else None
    if not found and not choice.language and visit.group and visit.group.default_list:
        found = await wordlists.get(visit.db, visit.group.default_list)
    if found is None:
        return Source(choice.language or visit.word_language)
    # A shared board is reported only for the group's own list, since the other members never followed a link.
    watched = bool(found.group) if choice.shared else await is_watched(visit, found)
    # A report counts games of one word each.
    return Source(found.language, found, watched and not game.cards)


def check_playable(visit: Visit, found: WordList, words: Lexicon) -> None:
    """Refuse a game of letters on a list that has too many of them, such as a Chinese one."""
    if not words.alphabet.playable:
        study = Button(visit.t.plain("study.button.start"), f"/study {reference(found.id)}")
        raise Declined(visit.t("lists.unplayable", name=found.name), [[study]])


async def with_entry(visit: Visit, version: int, options: Options) -> Options:
    """The options with what a loaded list says of their secret."""
    word = visit.services.rng().choice(await wordlists.word(visit.db, version, options.secret))
    return replace(options, clue=word.clue, spelling=word.spelling)


async def with_cards(
    visit: Visit, game: AnyGame, options: Options, source: Source, dealt: Sequence[str]
) -> tuple[Options, Draw | Refusal]:
    """The options with the game's cards: words of its pool that have a clue, listed or shipped."""
    rng, words = visit.services.rng(), await visit.services.library.lexicon(source.language, source.version)
    pool = game.pool(options, words) or ()
    if isinstance(pool, Refusal):
        return options, pool
    drawn = draw_several(pool, dealt, options.blocked, rng, game.cards * _TRIED_FOR_A_CARD)
    entries = await wordlists.words(visit.db, source.version, drawn) if source.version else {}

    def card(word: str) -> Card:
        own = rng.choice(entries[word]) if entries else None
        spelt = own.spelling if own else ""
        return Card(word, (own and own.clue) or masked(source.language, word, spelt), spelt)

    cards = tuple(islice((each for each in map(card, drawn) if each.clue), game.cards))
    asked = [each.word for each in cards]
    remembered = [word for word in dealt if word not in asked] + asked
    return replace(options, cards=cards), Draw("", remembered[-_REMEMBERED_CARDS:], len(pool))


def attend(visit: Visit, source: Source) -> None:
    """Record that the player was dealt a word of the list, so that its report also shows those who never
    finish one.
    """
    if source.word_list and source.watched and not is_anonymous(visit.player.id):
        classes.attend(visit.changes, source.word_list.id, visit.player.id, visit.now)


async def blocked_words(visit: Visit, source: Source, credit: int) -> set[str]:
    """The words not to deal: those that the operator blocked, and those that the group did.

    On a group's or a player's own list, only its owner's blocks count.
    """
    blocked: set[str] = set()
    owner = source.word_list.chat if source.word_list else EVERYONE
    for chat in {owner} if owner else {EVERYONE, credit}:
        blocked |= await wordlists.blocked(visit.db, chat, source.name)
    # They may have been blocked in a version of the list that played accents as letters.
    if blocked and source.word_list:
        words = await visit.services.library.lexicon(source.language, source.version)
        return set(map(words.alphabet.fold, blocked))
    return blocked
