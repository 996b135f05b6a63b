"""Keeping words from being dealt, the same in the chat and on the command line."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from bot.chat.handlers.words.editor import Editor, listed
from bot.chat.handlers.words.naming import Typed, after_name, named, tokens
from bot.chat.play.sources import plain_name
from bot.chat.replies import Declined
from bot.locales import Html
from bot.store.lists import publishing, wordlists
from games.words.alphabet import alphabet_for
from games.words.contents import Contents
from games.words.lexicon import shelve
from games.words.reading.result import shorten
from games.words.shipped import ALPHABETS, LANGUAGES, shipped

MAX_BLOCKED = 2000  # for a group, or for everyone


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
    """Plain text."""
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
    """With no list named, a word belongs to the first shipped list that `has` it, and lines say so."""
    t, (first, *rest) = editor.t, tokens(typed)
    name = plain_name(first)
    editor.check_count(rest)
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
