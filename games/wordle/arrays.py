"""The rules of Wordle for many words at once.

Words are an array with a row for each place and a column for each word, which holds letters as
their numbers in the alphabet, from 1. A reply is its marks read as a number in base 3.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.wordle.rules import GREEN, GREY, YELLOW, Reply
from games.words.alphabet import Alphabet

Words = NDArray[np.unsignedinteger[Any]]
Codes = NDArray[np.unsignedinteger[Any]]
Mask = NDArray[np.bool_]

_DIGITS = str.maketrans({GREY: "0", YELLOW: "1", GREEN: "2"})
_CHUNK = 2**16  # items in a temporary array, so that it stays in the processor's cache
_CODES = 2**64  # codes of over 40 marks wrap round, and serve as hashes
_FEW_SECRETS = 48  # up to here, comparing every pair is quicker than sorting


def encode(text: str, length: int, alphabet: Alphabet) -> Words:
    """Words of one length, joined. A character outside the alphabet becomes 0."""
    points = [ord(letter) for letter in alphabet.letters]
    numbers: Words = np.zeros(max(points, default=0) + 2, np.min_scalar_type(len(points)))
    numbers[points] = np.arange(1, len(points) + 1)
    words = np.empty_like(numbers, shape=(length, len(text) // length))
    for start in range(0, words.shape[1], _CHUNK):
        part = text[start * length : (start + _CHUNK) * length].encode("utf-32-le")
        letters = numbers.take(np.frombuffer(part, "<u4"), mode="clip")
        words[:, start : start + _CHUNK] = letters.reshape(-1, length).T
    return words


def decode(word: Words, alphabet: Alphabet) -> str:
    return "".join(alphabet.letters[number - 1] for number in word.tolist())


def code_of(reply: Reply) -> int:
    return int(reply.translate(_DIGITS), 3) % _CODES


def code_type(length: int) -> np.dtype[Any]:
    return np.min_scalar_type(min(3**length, _CODES) - 1)


def replies(guesses: Words, secrets: Words) -> Codes:
    """The reply to every guess, with a row for each secret."""
    length, count = guesses.shape
    guesses = np.ascontiguousarray(guesses)
    twins = [[guesses[before] == guesses[place] for before in range(place)] for place in range(length)]
    codes = np.zeros((secrets.shape[1], count), code_type(length))
    step = max(1, _CHUNK // max(1, count))
    for start in range(0, len(codes), step):
        part = np.ascontiguousarray(secrets[:, start : start + step])
        _add_marks(codes[start : start + step], guesses, part[:, :, None], twins)
    return codes


def _add_marks(codes: Codes, guesses: Words, secrets: Words, twins: Sequence[Sequence[Mask]]) -> None:
    """A letter is yellow if the secret's spare copies outnumber its earlier copies that are not green."""
    missed = [letter != wanted for letter, wanted in zip(guesses, secrets, strict=True)]
    for place, letter in enumerate(guesses):
        spare = np.zeros(codes.shape, np.int8)
        for wanted, is_spare in zip(secrets, missed, strict=True):
            spare += ((letter == wanted) & is_spare).view(np.int8)
        for twin, is_missed in zip(twins[place], missed, strict=False):
            spare -= (twin & is_missed).view(np.int8)
        green = ~missed[place]
        codes *= 3
        codes += green.view(np.uint8) + (green | (spare > 0)).view(np.uint8)


def count_groups(codes: Codes) -> NDArray[np.uint16]:
    """How many different replies each column has."""
    secrets, guesses = codes.shape
    if secrets <= _FEW_SECRETS:
        few = np.ones(guesses, np.uint8)
        for row in range(1, secrets):
            few += (codes[:row] != codes[row]).all(axis=0).view(np.uint8)
        return few.astype(np.uint16)
    groups = np.ones(guesses, np.uint16)
    step = max(1, 4 * _CHUNK // secrets)
    for start in range(0, guesses, step):
        # NumPy's vectorised sort needs 32 bits on most processors.
        part = codes[:, start : start + step].T.astype(np.promote_types(codes.dtype, np.uint32), order="C")
        part.sort(axis=1)
        groups[start : start + step] += (part[:, 1:] != part[:, :-1]).sum(axis=1, dtype=np.uint16)
    return groups


def obey(words: Words, guess: Words, reply: Reply) -> Mask:
    """Which words hard mode allows after this guess and its reply."""
    allowed = np.ones(words.shape[1], np.bool_)
    greens, found = [], []
    for place, (letter, mark) in enumerate(zip(guess.tolist(), reply, strict=True)):
        if mark != GREY:
            found.append(letter)
        if mark == GREEN:
            greens.append(letter)
            allowed &= words[place] == letter
    for letter in set(found):
        if found.count(letter) > greens.count(letter):
            allowed &= (words == letter).sum(axis=0, dtype=np.uint8) >= found.count(letter)
    return allowed


def promise(guesses: Words, secrets: Words) -> NDArray[np.int64]:
    """A rough worth of each guess: most for letters, and letters in place, that half the secrets have."""
    count = secrets.shape[1]
    size = int(max(guesses.max(), secrets.max())) + 1
    holders = np.zeros(size, np.int64)
    for place, letters in enumerate(secrets):
        holders += np.bincount(letters[(secrets[:place] != letters).all(axis=0)], minlength=size)
    worth = np.zeros(guesses.shape[1], np.int64)
    for place, letters in enumerate(guesses):
        here = np.bincount(secrets[place], minlength=size)
        worth += (here * (count - here))[letters]
        worth += (holders * (count - holders))[letters] * (guesses[:place] != letters).all(axis=0)
    return worth
