"""A Wordle player for any word list, with bounded time and memory."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.wordle.arrays import Mask, Words, code_of, code_type, decode, encode, obey, promise, replies
from games.wordle.rules import TRIES, Row, reply_to
from games.wordle.search import GUESS, LATE_GUESS, Search
from games.words.lexicon import Lexicon, Shelf

Told = Sequence[tuple[int, str]]  # places whose letters hints have given

MAX_PROBES = 30_000  # words that are considered as guesses, besides the candidates


@dataclass(frozen=True, slots=True)
class Effort:
    """What one choice may use. Past these, the search sees a sample of the words."""

    candidates: int
    table_bytes: int
    nodes: int
    wide_nodes: int = 0  # for a second, wider pass in hard mode


OPENING = Effort(candidates=3000, table_bytes=32 * 2**20, nodes=500_000)  # made once, then remembered
LATER = Effort(candidates=1000, table_bytes=4 * 2**20, nodes=16_000, wide_nodes=100_000)
QUICK = Effort(candidates=1000, table_bytes=4 * 2**20, nodes=4000)  # a review makes a dozen choices


@dataclass(frozen=True, slots=True)
class Choice:
    word: str
    mean: float | None = None  # guesses to finish, with this one; None if unknown or if a loss is possible


class Solver:
    """Plays the words of one length. It never guesses a word to `avoid`, unless no other fits.

    With `familiar`, it takes only the answers of a lexicon that has frequencies, and so has rare words.
    With `quick`, it searches less after the opener.
    """

    def __init__(
        self,
        words: Lexicon,
        length: int,
        avoid: Collection[str] = frozenset(),
        *,
        familiar: bool = False,
        quick: bool = False,
    ) -> None:
        self.alphabet = words.alphabet
        self.length = length
        self.avoid = avoid
        self.quick = quick
        self._answers = self._encode(words.answers(length).text)
        probes = self._gather_probes(words, familiar)
        self._probes = Shelf(length, "".join(sorted(probes)))
        self._frequencies = np.array([probes[word] for word in self._probes], np.int8)
        self._probe_letters = self._encode(self._probes.text)
        self._openers: dict[tuple[bool, bool, int], Choice | None] = {}

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return self._answers.nbytes + 5 * self._probe_letters.nbytes

    def candidates(self, rows: Sequence[Row] = ()) -> list[str]:
        """The answers that would have given these replies."""
        return [decode(word, self.alphabet) for word in self.fitting(rows).T]

    def choose(
        self, rows: Sequence[Row] = (), *, hard: bool = False, tries: int = TRIES, strict: bool = False
    ) -> Choice | None:
        """The best next guess, or None if no word fits."""
        return self.choose_among(self.fitting(rows), rows, hard=hard, tries=tries, strict=strict)

    def choose_among(
        self,
        secrets: Words,
        rows: Sequence[Row],
        *,
        hard: bool,
        tries: int,
        strict: bool = False,
        told: Told = (),
    ) -> Choice | None:
        """The same, given what `fitting` returned. An opener is chosen for the answers, and remembered.

        The guess keeps the letters that were `told`.
        """
        if rows or told or self._answers.shape[1] <= 2:
            return self._search(secrets, rows, hard, strict, tries, told)
        key = hard, strict, min(tries, TRIES)
        if key not in self._openers:
            self._openers[key] = self._search(self._answers, rows, hard, strict, tries)
        return self._openers[key]

    def play_all(self, *, hard: bool = False, tries: int = TRIES) -> Iterator[list[str]]:
        """The guesses of a game for every answer. A lost game goes on until its word is found.

        Games that have had the same replies get the same guess, so each position is searched once.
        """
        positions: list[tuple[tuple[Row, ...], Words]] = [((), self._answers)]
        while positions:
            rows, secrets = positions.pop()
            choice = self.choose_among(secrets, rows, hard=hard, tries=tries)
            if choice is None:
                continue
            for group in self._split(choice.word, secrets):
                secret = decode(group[:, 0], self.alphabet)
                after = (*rows, Row(choice.word, reply_to(choice.word, secret)))
                if secret == choice.word:
                    yield [row.word for row in after]
                else:
                    positions.append((after, group))

    def fitting(self, rows: Sequence[Row], also: str = "", told: Told = ()) -> Words:
        """The candidates as an array. `also` is a possible secret that may be missing from the answers."""
        secrets = self.narrowed(self._answers, rows)
        if also:
            extra = self.narrowed(self._encode(also), rows)
            if extra.size and not (secrets == extra).all(axis=0).any():
                secrets = np.hstack([secrets, extra])
        return secrets.compress(self._keep(secrets, told), axis=1) if told else secrets

    def narrowed(self, secrets: Words, rows: Sequence[Row]) -> Words:
        """Those of the secrets that would have given these replies."""
        for row in rows:
            if not len(row.word) == len(row.reply) == self.length:
                raise ValueError(
                    f"a word and its reply must both be {self.length} long: {row.word} {row.reply}"
                )
            fits = replies(self._encode(row.word), secrets)[:, 0] == code_of(row.reply)
            secrets = secrets.compress(fits, axis=1)
        return secrets

    def group_sizes(self, guess: str, secrets: Words) -> dict[int, int]:
        """How many of the secrets give each reply, by its code."""
        codes, sizes = np.unique(replies(self._encode(guess), secrets), return_counts=True)
        return dict(zip(codes.tolist(), sizes.tolist(), strict=True))

    def _encode(self, text: str) -> Words:
        if len(text) % self.length:
            raise ValueError(f"this solver takes words of {self.length} letters")
        return encode(text, self.length, self.alphabet)

    def _keep(self, words: Words, told: Told) -> Mask:
        """Which words have those letters in their places."""
        kept = np.ones(words.shape[1], np.bool_)
        for place, letter in told:
            kept &= words[place] == encode(letter, 1, self.alphabet)[0]
        return kept

    def _gather_probes(self, words: Lexicon, familiar: bool) -> dict[str, int]:
        """The words to guess with, each with its frequency."""
        sources = [source for source in (words, words.dictionary) if source is not None]
        shelves = [(s.answers if familiar and s.frequencies else s.words)(self.length) for s in sources]
        step = -(-sum(map(len, shelves)) // MAX_PROBES) or 1
        letters = set(self.alphabet.letters)
        probes: dict[str, int] = {}
        for source, shelf in zip(sources, shelves, strict=True):
            digits = dict(
                zip(source.words(self.length), source.frequencies.get(self.length, ""), strict=False)
            )
            for word in shelf[::step]:
                if letters.issuperset(word) and word not in self.avoid:
                    probes[word] = max(int(digits.get(word, 0)), probes.get(word, 0))
        return probes

    def _frequency(self, letters: Words) -> int:
        index = self._probes.find(decode(letters, self.alphabet))
        return 0 if index is None else int(self._frequencies[index])

    def _split(self, guess: str, secrets: Words) -> Iterator[Words]:
        codes = replies(self._encode(guess), secrets)[:, 0]
        order = codes.argsort(kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
            yield secrets.take(group, axis=1)

    def _search(
        self, secrets: Words, rows: Sequence[Row], hard: bool, strict: bool, tries: int, told: Told = ()
    ) -> Choice | None:
        total = secrets.shape[1]
        if total == 0:
            return None
        effort = (QUICK if self.quick else LATER) if rows or told else OPENING
        sample = secrets[:, :: -(-total // effort.candidates)]
        words = [decode(word, self.alphabet) for word in sample.T]
        barred = [index for index, word in enumerate(words) if word in self.avoid]
        if total == 1 or (total == 2 and not barred):
            return Choice(words[0], (total + 1) / 2)
        probes = (
            sample[:, :0] if strict else self._probes_for(sample, words, rows if hard else (), told, effort)
        )
        # A sample rewards a long search less, and finding it in a big list has taken time already.
        nodes = effort.nodes if len(words) == total else effort.nodes // 2
        search = Search(np.hstack([sample, probes]), len(words), hard=hard, nodes=nodes, strict=strict)
        left = tries - len(rows)
        left = left if 0 < left < TRIES else TRIES
        result = search.best(left, barred, self._frequency)
        # A position that used up the first budget, or is only a sample, is too big to gain by it.
        if search.hard and effort.wide_nodes and search.finished and len(words) == total:
            result = search.widen(result, effort.wide_nodes, left, barred)
        if result.column is None:
            return None
        word = decode(search.guesses[:, result.column], self.alphabet)
        if result.cost is None or result.cost >= LATE_GUESS or len(words) < total:
            return Choice(word)
        return Choice(word, result.cost // GUESS / total)

    def _probes_for(
        self, secrets: Words, words: Sequence[str], rules: Sequence[Row], told: Told, effort: Effort
    ) -> Words:
        """The guesses that cannot win but are worth a column of the table, the commonest first."""
        wanted = self._keep(self._probe_letters, told)
        wanted[[index for word in words if (index := self._probes.find(word)) is not None]] = False
        for row in rules:
            wanted &= obey(self._probe_letters, self._encode(row.word)[:, 0], row.reply)
        kept = np.flatnonzero(wanted)
        columns = effort.table_bytes // code_type(self.length).itemsize // len(words)
        room = max(0, columns - len(words))
        if len(kept) > room:
            promises = promise(self._probe_letters.take(kept, axis=1), secrets)
            kept = kept[np.argsort(-promises, kind="stable")[:room]]
        return self._probe_letters.take(kept[np.argsort(-self._frequencies[kept], kind="stable")], axis=1)
