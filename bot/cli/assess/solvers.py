"""`puzzlebot assess wordle` and `hangman`: play a solver against every answer of a list."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.assess.report import (
    AsJson,
    Column,
    Encoding,
    Language,
    Play,
    load_shipped,
    load_words,
    print_report,
    progress,
)
from bot.cli.console import BAD_USAGE, fail
from games.wordle.game import DEFAULT_SIZE
from games.wordle.rules import TRIES
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon, Pool

if TYPE_CHECKING:
    from games.words.reading import WordFile


Answers = Annotated[
    str | None, typer.Option("--answers", metavar="FILE", help="The secrets. Default: the shipped answers.")
]
Guesses = Annotated[
    str | None,
    typer.Option(
        "--guesses", metavar="FILE", help="More words to guess with. Default: the shipped dictionary."
    ),
]
Length = Annotated[
    int | None,
    typer.Option(
        "--length", min=1, help="Only words of this length. Default: all of a file, or shipped words of 5."
    ),
]
Hard = Annotated[bool, typer.Option("--hard", help="Keep greens in place and use every letter found.")]


def wordle(
    answers: Answers = None,
    guesses: Guesses = None,
    hard: Hard = False,
    length: Length = None,
    language: Language = None,
    column: Column = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Have the Wordle solver play every answer."""
    if answers == guesses == "-":
        fail("only one of --answers and --guesses can be standard input", BAD_USAGE)
    words = _lexicon(answers, guesses, language, column, encoding)
    lengths = [length or DEFAULT_SIZE] if length or answers is None else list(words.answer_shelves)
    total = sum(len(words.answers(size)) for size in lengths)
    if not total:
        fail(f"there are no answers of {lengths[0]} letters")
    plays = sorted(progress(_plays(words, lengths, hard), total), key=lambda play: play.word)
    print_report(
        plays, "guesses", as_json=as_json, extra={"total_guesses": sum(play.score for play in plays)}
    )


def _lexicon(
    answers: str | None, guesses: str | None, language: str | None, column: str | None, encoding: str | None
) -> Lexicon:
    """The answers, with the words to guess with as their dictionary."""
    from games.words.shipped import LANGUAGES

    def load(name: str, language: str | None) -> Lexicon:
        file = load_words(name, language, column, encoding)
        return Lexicon(name, file.alphabet, file.shelves, file.shelves)

    if answers is None:
        more = None if guesses is None else load(guesses, language)
        own = load_shipped(more.alphabet.language if more else language)
        if more is None:
            return own
    else:
        own = load(answers, language)
        language = own.alphabet.language
        shipped = load_shipped(language) if guesses is None and language in LANGUAGES else None
        more = shipped if guesses is None else load(guesses, language)
    letters = own.alphabet.letters + (more.alphabet.letters if more else "")
    alphabet = Alphabet(own.alphabet.language, "".join(dict.fromkeys(letters)))
    return Lexicon(own.key, alphabet, own.answer_shelves, own.answer_shelves, dictionary=more)


def _plays(words: Lexicon, lengths: list[int], hard: bool) -> Iterator[Play]:
    from games.wordle.solver import Solver

    for length in lengths:
        for guesses in Solver(words, length).play_all(hard=hard):
            yield Play(guesses[-1], guesses, len(guesses), won=len(guesses) <= TRIES)


class Strategy(StrEnum):
    BEST = "best"
    BASELINE = "baseline"


def hangman(
    dictionary: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The words that the guesser knows. Default: the shipped list."),
    ] = None,
    test: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The words to guess. Default: the dictionary's own answers."),
    ] = None,
    strategy: Annotated[
        Strategy, typer.Option(case_sensitive=False, help="The bot's guesser, or the textbook one.")
    ] = Strategy.BEST,
    language: Language = None,
    column: Column = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """The hangman guesser plays every test word."""
    from games.hangman.solver import baseline_letter, best_letter, play_all

    # Each name is read once, so that both options can be standard input.
    names = dict.fromkeys(name for name in (dictionary, test) if name is not None)
    files = {name: load_words(name, language, column, encoding) for name in names}
    tests = None if test is None else files[test]
    if dictionary is None:
        lexicon = load_shipped(language or (tests.alphabet.language if tests else None))
    else:
        known = files[dictionary]
        lexicon = Lexicon.of((word for shelf in known.shelves.values() for word in shelf), known.alphabet)
    if tests:
        lexicon = _with_letters_of(tests, lexicon)
    secrets = Pool((tests.shelves if tests else lexicon.answer_shelves).values())
    results = play_all(lexicon, secrets, best_letter if strategy is Strategy.BEST else baseline_letter)
    plays = [
        Play(result.word, result.letters, result.misses, result.won)
        for result in progress(results, len(secrets))
    ]
    plays.sort(key=lambda play: play.word)
    mean = sum(play.score for play in plays) / len(plays)
    print_report(plays, "misses", as_json=as_json, extra={"mean_misses": mean})


def _with_letters_of(tests: "WordFile", lexicon: Lexicon) -> Lexicon:
    """The lexicon with a keyboard on which every test word can be spelt."""
    alphabet = lexicon.alphabet
    strangers = alphabet.strangers(tests.alphabet.letters)
    if strangers == tests.alphabet.letters:
        fail("the test words and the dictionary have no letter in common; are they in the same language?")
    wider = replace(alphabet, letters=alphabet.letters + strangers)
    return replace(lexicon, key=lexicon.key + strangers, alphabet=wider)
