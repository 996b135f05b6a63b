"""How far a player is in practising a list, and the screen that says so between its words."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.chat.events import NEW_MESSAGE
from bot.chat.lexicons import Library
from bot.chat.play.session import Session
from bot.chat.play.sources import Source, blocked_words, is_watched, reference
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store.database import Database
from bot.store.lists import classes, progress, wordlists
from bot.store.lists.classes import Pupils
from bot.store.lists.progress import Attempt, Solver
from bot.store.lists.wordlists import WordList
from bot.store.results import Result
from bot.views.registry import PRACTICE, VIEWS
from games.game import Options, Refusal
from games.practice import Round
from games.words.lexicon import Lexicon
from games.words.reading.entries import shorten

AGAIN = "again"  # the words that took more than one try
ALL = "all"

_BAR = 10
_HARD_SHOWN = 20

Screen = tuple[list[str], list[list[Button]]]


class Progress(NamedTuple):
    first: Round
    repeat: Round | None = None  # the latest round that the player asked for after finishing the first

    @property
    def current(self) -> Round:
        """The round to go on with.

        The first round comes before a repeat while it has unsolved words, such as ones added since.
        """
        return self.repeat if self.repeat and self.first.finished and not self.repeat.finished else self.first

    @property
    def hard(self) -> list[str]:
        return (self.repeat and self.repeat.hard) or self.first.hard


def whole(words: Lexicon, blocked: Collection[str]) -> Round:
    """A round over all of a list's words that can be practised."""
    pool = VIEWS[PRACTICE].game.pool(Options(), words)
    return Round(
        () if pool is None or isinstance(pool, Refusal) else pool, set(map(words.alphabet.fold, blocked))
    )


async def of_player(visit: Visit, found: WordList) -> Progress:
    db, player = visit.db, visit.player.id
    words = await visit.services.library.lexicon(found.language, found.version)
    blocked = await blocked_words(visit, Source(found.language, found), visit.group.id if visit.group else 0)
    games = await progress.of_player(db, found.id, player)
    first = _after(whole(words, blocked), games)
    pupil = (await classes.of_player(db, player)).get(found.id)
    if pupil is None or pupil.round_began is None:
        return Progress(first)
    chosen = pupil.round_words and [word for word in pupil.round_words.split("\n") if word in first]
    since = [game for game in games if game.finished > pupil.round_began]
    return Progress(first, _after(Round(first.pool if chosen is None else chosen, blocked), since))


def _after(before: Round, games: Sequence[Attempt]) -> Round:
    aided = [turn for turn, game in enumerate(games, len(before.tries)) if not game.unaided]
    tries = [*before.tries, *((game.word, game.solved) for game in games)]
    return replace(before, tries=tries, aided={*before.aided, *aided})


async def solvers(db: Database, library: Library, found: WordList, who: Pupils) -> tuple[int, list[Solver]]:
    """How many words the list has to practise, and who has solved any of them."""
    words = await library.lexicon(found.language, found.version)
    exercise = whole(words, await wordlists.blocked(db, found.chat, found.name))
    every = exercise.pool if len(exercise.pool) <= progress.MAX_WORDS else await progress.played(db, found.id)
    current = await asyncio.to_thread(lambda: [word for word in every if word in exercise])
    return exercise.total, await progress.solvers(db, found, who, current)


def detail(session: Session, t: Translator) -> list[str]:
    """For the title of an open board. Plain text."""
    if session.terms.progress is None or session.over:
        return []
    solved, total = session.terms.progress
    return [t.plain("practice.count", solved=solved, total=total)]


def meter(one: Round, t: Translator) -> str:
    solved, total = len(one.solved), one.total
    length = min(total, _BAR)
    full = length * solved // (total or 1)
    return t("practice.meter", bar="🟩" * full + "⬜" * (length - full), solved=solved, total=total)


async def after_game(visit: Visit, session: Session, fresh: Sequence[Result]) -> Screen:
    """What follows a finished board. `fresh` holds its result while that is not yet committed."""
    t, found = visit.t, await wordlists.get(visit.db, session.terms.word_list or 0)
    if found is None:
        return [t("practice.removed")], [[Button(t.plain("menu.lists"), f"{NEW_MESSAGE}/lists")]]
    before = await of_player(visit, found)
    games = [Attempt(row.word, row.won, row.finished, not (row.hints or row.wrong_words)) for row in fresh]
    after = _after(before.current, games)
    if after.finished:
        hard = after.hard if before.current is before.repeat else before._replace(first=after).hard
        return await summary(visit, found, after, hard)
    lines = [meter(after, t)]
    if session.terms.secret in after and session.terms.secret not in after.solved:
        lines.append(t("practice.comes_back"))
    onward = Button(t.plain("practice.button.next"), f"/practice {reference(found.id)}", style="primary")
    return ["\n".join(lines)], [[onward], await _elsewhere(visit, found)]


async def summary(visit: Visit, found: WordList, done: Round, hard: Sequence[str]) -> Screen:
    t, command = visit.t, f"/practice {reference(found.id)}"
    sections = [f"{meter(done, t)}\n{t('practice.done' if hard else 'practice.flawless')}"]
    again = [Button(t.plain("practice.button.all"), f"{command} {ALL}")]
    if hard:
        lines: list[str] = [t("practice.hard")]
        for words in (await wordlists.words(visit.db, found.version, hard[:_HARD_SHOWN])).values():
            word = words[0]
            key = "practice.word_and_clue" if word.clue else "practice.word"
            lines.append(t(key, word=shorten(word.spelling), clue=shorten(word.clue)))
        if len(hard) > _HARD_SHOWN:
            lines.append(t("reading.more", count=len(hard) - _HARD_SHOWN))
        sections.append("\n".join(lines))
        again.insert(0, Button(t.plain("practice.button.again"), f"{command} {AGAIN}", style="primary"))
    return sections, [again, await _elsewhere(visit, found)]


def standings_button(found: WordList, t: Translator, prefix: str = "") -> Button:
    return Button(t.plain("practice.button.standings"), f"{prefix}/lists {reference(found.id)} top")


async def _elsewhere(visit: Visit, found: WordList) -> list[Button]:
    standings = [standings_button(found, visit.t, NEW_MESSAGE)] if await is_watched(visit, found) else []
    return [*standings, Button(visit.t.plain("menu.menu"), f"{NEW_MESSAGE}/start")]
