"""Changes to one scope's lists and blocked words, the same in the chat and on the command line."""

import logging
import unicodedata
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.chat.events import account_of, is_anonymous
from bot.chat.handlers.words.typed_words import Typed, after_name, named, tokens
from bot.chat.play.sources import plain_name
from bot.chat.replies import Declined
from bot.locales import Html, Translator
from bot.store import people
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.errors import DiskFull
from bot.store.lists import publishing, quotas, wordlists
from bot.store.lists.wordlists import WordList
from bot.store.results import EVERYONE
from bot.store.upkeep import retention
from games.words.alphabet import alphabet_for, lower_case
from games.words.contents import Contents, Word, same_entry, with_words, without_words
from games.words.lexicon import shelve
from games.words.reading import MAX_BYTES, MAX_WORDS, admit
from games.words.reading.entries import shorten
from games.words.shipped import ALPHABETS, LANGUAGES, shipped

log = logging.getLogger(__name__)

MAX_NAME = 32
MAX_AT_ONCE = 500  # words that one command adds, drops or blocks
UNDO_DAYS = 7
# Languages that were shipped later are not reserved, since lists may have their codes as names.
RESERVED_NAMES = ("en", "ru", "group", "off")

_NAMED_WORDS = 10

Run = Callable[..., Awaitable[Any]]  # calls a function with arguments, perhaps in another process

MAX_BLOCKED = 2000  # for a group, or for everyone


def checked_name(typed: str, t: Translator) -> str:
    name = plain_name(typed)
    if name in RESERVED_NAMES:
        raise Declined(t("words.name_reserved", name=name))
    plain = all(char in "-_" or unicodedata.category(char)[0] in "LMN" for char in name)
    if not (plain and name[:1].isalnum() and len(name) <= MAX_NAME):
        raise Declined(t("words.bad_name", name=shorten(typed), limit=MAX_NAME))
    return name


def listed(words: Collection[str]) -> str:
    named = [shorten(word, 24) for word in list(words)[:_NAMED_WORDS]]
    return ", ".join(named) + (f"… (+{len(words) - len(named)})" if len(words) > len(named) else "")


def _news(word: Word, contents: Contents) -> str:
    known = same_entry(word, contents.look_up(word.letters))
    if known is None:
        return "added"
    if word.clue not in ("", known.clue):
        return "clue_set"
    typed, listed = (lower_case(each.spelling, contents.alphabet.language) for each in (word, known))
    return "had" if typed in (word.headword, listed) else "added"


class Done(NamedTuple):
    text: Html
    list_id: int
    version: int | None = None  # the new one, if anything changed
    skipped: Sequence[str] = ()
    undoable: bool = True  # whether there is an earlier version to go back to


@dataclass(frozen=True)
class Editor:
    """Changes the lists of one scope: a group's, a player's, or everyone's.

    Each method returns a sentence on what it did, or raises Declined. Nothing takes effect until `changes` is
    committed.
    """

    db: Database
    changes: Changes
    t: Translator
    chat: int  # a group, a player, or EVERYONE
    actor: int | None
    clock: Callable[[], float]

    @property
    def personal(self) -> bool:
        return wordlists.is_personal(self.chat)

    def note(self, action: str, detail: str) -> None:
        people.add_to_audit(
            self.changes, people.AuditEntry(self.actor, self.chat, action, detail, self.clock())
        )

    async def own(self, typed: str) -> WordList:
        name = plain_name(typed)
        if found := await wordlists.named(self.db, self.chat, name):
            return found
        if name in LANGUAGES:
            raise Declined(self.t("words.shipped", name=name))
        key = "words.unknown_for_everyone" if self.chat == EVERYONE else "words.unknown_in_group"
        raise Declined(self.t("words.unknown_own" if self.personal else key, name=shorten(name)))

    async def playable(self, name: str) -> WordList | None:
        """The scope's own list of this name, or else everyone's."""
        own = await wordlists.named(self.db, self.chat, name)
        return own or await wordlists.named(self.db, EVERYONE, name)

    async def check_room(self, name: str, size: int = 0, written: bool = False) -> None:
        quota = await quotas.exceeded(self.db, self.chat, name, size, written)
        if quota in ("versions", "server") and await retention.purge_versions(self.db, self.clock()):
            quota = await quotas.exceeded(self.db, self.chat, name, size, written)
        if quota:
            limit = getattr(quotas.limits_of(self.chat), quota) // (1 if quota == "lists" else quotas.MB)
            raise Declined(self.t(f"words.{'own_quota' if self.personal else 'quota'}.{quota}", limit=limit))

    async def _write(self, name: str, contents: Contents) -> publishing.Version:
        await self.check_room(name, contents.size)
        account = await self._account_with_room(contents.size)
        try:
            return await publishing.write(self.db, self.chat, name, contents, self.clock(), account)
        except DiskFull as error:
            log.warning("A word list does not fit the disk: %s", error)
            raise Declined(self.t("limits.disk_full")) from None

    async def _account_with_room(self, size: int) -> str | None:
        """The account whose quota a new version takes up, as a hash, which outlives /forgetme."""
        if self.actor is None or self.chat == EVERYONE:
            return None
        account = self.db.hashed(account_of(self.actor))
        if not await quotas.fits_account(self.db, account, size):
            await retention.purge_versions(self.db, self.clock())
            if not await quotas.fits_account(self.db, account, size):
                key = "limits.anonymous_quota" if is_anonymous(self.actor) else "limits.account_quota"
                raise Declined(self.t(key, limit=quotas.ACCOUNT_BYTES // quotas.MB))
        return account

    async def _edit(self, word_list: WordList, contents: Contents) -> int:
        version = await self._write(word_list.name, contents)
        publishing.publish(self.changes, version, word_list, self.clock(), edit=True)
        return version.id

    async def load(self, name: str, contents: Contents) -> Done:
        version = await self._write(name, contents)
        old = await wordlists.named(self.db, self.chat, name)
        list_id = publishing.publish(self.changes, version, old, self.clock(), edit=False)
        self.note("replace" if old else "load", f"{name} ({contents.count})")
        if old:
            return Done(self.t("words.replaced", name=name, count=old.word_count), list_id, version.id)
        return Done(self.t("words.loaded", name=name), list_id, version.id, undoable=False)

    async def amend(self, old: WordList, contents: Contents) -> Done:
        """Correct the reading of the file that was just loaded."""
        version = await self._write(old.name, contents)
        publishing.publish(self.changes, version, old, self.clock(), edit=True, amend=True)
        self.note("replace", f"{old.name} ({contents.count})")
        return Done(self.t("words.loaded", name=old.name), old.id, version.id, undoable=bool(old.previous))

    async def add(self, word_list: WordList, typed: Mapping[str, str], run: Run) -> Done:
        """`typed` gives each entry's clue, or an empty string."""
        t, name = self.t, word_list.name
        self.check_count(typed)
        old = await wordlists.contents(self.db, word_list.version, with_clues=True)
        alphabet, new, version = old.alphabet, dict[tuple[str, str], Word](), None
        outcomes: dict[str, list[str]] = {"added": [], "clue_set": [], "had": [], "not_words": []}
        for text, clue in typed.items():
            if not (admitted := admit(text, clue, alphabet)):
                outcomes["not_words"].append(text)
                continue
            word, wider = admitted
            outcome = "had" if (word.headword, word.article) in new else _news(word, old)
            outcomes[outcome].append(word.headword)
            if outcome != "had":
                alphabet, new[word.headword, word.article] = wider, word
        if new:
            contents: Contents = await run(with_words, old, alphabet, list(new.values()))
            if contents.count > MAX_WORDS or contents.size > max(MAX_BYTES, old.size):
                raise Declined(t("words.full", words=MAX_WORDS, limit=MAX_BYTES // quotas.MB))
            version = await self._edit(word_list, contents)
            self.note("add", f"{name}: {listed([word for word, _ in new])}")
        return Done(
            Html("\n".join(self.tell(name, **outcomes))), word_list.id, version, outcomes["not_words"]
        )

    async def drop(self, word_list: WordList, typed: Typed, run: Run) -> Done:
        name, version = word_list.name, None
        self.check_count(tokens(typed))
        old = await wordlists.contents(self.db, word_list.version, with_clues=True)
        found = named(typed, old)
        if found.words:
            contents: Contents = await run(without_words, old, found.words)
            if not contents.count:
                raise Declined(self.t("words.last_words", name=name))
            version = await self._edit(word_list, contents)
            publishing.mark_dropped(self.changes, word_list.id, {word.letters for word in found.words})
            self.note("drop", f"{name}: {listed(found.headwords)}")
        lines = self.tell(name, dropped=found.headwords, not_listed=found.unknown)
        return Done(Html("\n".join(lines)), word_list.id, version, found.unknown)

    async def earlier(self, word_list: WordList) -> WordList | None:
        return await wordlists.earlier(self.db, word_list, self.clock() - UNDO_DAYS * retention.DAY)

    async def undo(self, word_list: WordList) -> Done:
        name, earlier = word_list.name, await self.earlier(word_list)
        if earlier is None:
            raise Declined(self.t("words.no_undo", name=name, days=UNDO_DAYS))
        await self.check_room(name, earlier.size, written=True)
        publishing.restore(self.changes, word_list, earlier, self.clock())
        self.note("undo", f"{name} ({earlier.word_count})")
        return Done(
            self.t("words.undone", name=name, count=earlier.word_count), word_list.id, earlier.version
        )

    def remove(self, word_list: WordList) -> Html:
        publishing.remove(self.changes, word_list, self.clock())
        self.note("remove", word_list.name)
        return self.t("words.removed", name=word_list.name)

    def check_count(self, words: Collection[str]) -> None:
        if len(words) > MAX_AT_ONCE:
            raise Declined(self.t("words.too_many_at_once", limit=MAX_AT_ONCE))

    def tell(self, name: str, **outcomes: Sequence[str]) -> list[Html]:
        told = ((key, words) for key, words in outcomes.items() if words)
        return [self.t(f"words.outcome.{key}", name=name, words=listed(words)) for key, words in told]


class Target(NamedTuple):
    name: str
    contents: Contents
    typed: Typed


async def block(editor: Editor, typed: Typed) -> Html:
    """`typed` has words, perhaps after the name of a list."""
    blocked = await wordlists.all_blocked(editor.db, editor.chat)
    targets, lines = await _targets(editor, typed, (), lambda code, word: word in _answers(code))
    room = MAX_BLOCKED - sum(map(len, blocked.values()))
    for name, contents, texts in targets:
        found = named(texts, contents)
        new = [word for word in found.words if word.letters not in blocked.get(name, ())]
        if (room := room - len(new)) < 0:
            raise Declined(editor.t("words.too_many_blocked", limit=MAX_BLOCKED))
        if new:
            publishing.block(editor.changes, editor.chat, name, {word.letters for word in new})
            editor.note("block", f"{name}: {listed(sorted(word.headword for word in new))}")
        lines += editor.tell(name, blocked=found.headwords, no_answers=[*map(str.lower, found.unknown)])
    return Html("\n".join(lines))


async def unblock(editor: Editor, typed: Typed) -> Html:
    blocked = await wordlists.all_blocked(editor.db, editor.chat)
    targets, lines = await _targets(editor, typed, blocked, lambda code, word: word in blocked.get(code, ()))
    for name, contents, texts in targets:
        # A blocked word may have left the list, or be from a version that played its accents as letters.
        stored = {word: contents.alphabet.fold(word) for word in blocked.get(name, ())}
        found = named(texts, replace(contents, shelves=shelve(stored.values())))
        if freed := {word.letters for word in found.words}:
            publishing.unblock(
                editor.changes, editor.chat, name, [word for word in stored if stored[word] in freed]
            )
            editor.note("unblock", f"{name}: {listed(found.headwords)}")
        lines += editor.tell(name, unblocked=found.headwords, not_blocked=[*map(str.lower, found.unknown)])
    return Html("\n".join(lines))


async def blocked_lines(editor: Editor) -> list[str]:
    """A line of plain text for each list that has blocked words."""
    lines = []
    for name, words in sorted((await wordlists.all_blocked(editor.db, editor.chat)).items()):
        if found := await editor.playable(name):
            words = list((await wordlists.headwords(editor.db, found.version, words)).values())
        lines.append(f"{name}: {', '.join(sorted(words))}")
    return lines


def _answers(language: str) -> Contents:
    return Contents(ALPHABETS[language], shipped(language).answer_shelves, {})


async def _targets(
    editor: Editor, typed: Typed, gone: Collection[str], has: Callable[[str, str], bool]
) -> tuple[list[Target], list[Html]]:
    """Sort the typed words by the list that they are meant for, and give lines that tell the manager so.

    If no list is named, a word goes to the first shipped language for which `has` is true.
    """
    t, (first, *rest) = editor.t, tokens(typed)
    name = plain_name(first)
    editor.check_count(rest)
    if editor.personal:  # a player who could block shipped words would narrow their own scored games
        if not rest:
            raise Declined(t("words.usage.block"))
        await editor.own(name)
    if rest and (contents := await _contents(editor, name, gone)):
        return [Target(name, contents, after_name(typed))], []
    by_language: dict[str, list[str]] = {}
    for word in (first, *rest):
        fitting = [code for code, each in ALPHABETS.items() if not each.strangers(each.clean(word))]
        holders = (code for code in fitting if has(code, ALPHABETS[code].clean(word)))
        by_language.setdefault(next(holders, fitting[0] if fitting else ""), []).append(word)
    if strangers := by_language.get(""):
        raise Declined(t("words.which_list", words=listed(strangers)))
    notes = [t("words.no_list_named", names=", ".join(by_language))]
    if rest:
        notes.append(t("words.taken_as_word", name=shorten(first)))
    return [Target(code, _answers(code), words) for code, words in by_language.items()], notes


async def _contents(editor: Editor, name: str, gone: Collection[str]) -> Contents | None:
    """A loaded list goes before the shipped language of its name."""
    if found := await editor.playable(name):
        return await wordlists.contents(editor.db, found.version, with_clues=True)
    if name in LANGUAGES:
        return _answers(name)
    return Contents(alphabet_for(""), {}, {}) if name in gone else None
