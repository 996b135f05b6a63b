"""`puzzlebot assess hangman`."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.assess import lists, report
from bot.cli.console import fail

if TYPE_CHECKING:
    from games.words.lexicon import Lexicon
    from games.words.reading import WordFile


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
    language: lists.Language = None,
    column: lists.Column = None,
    encoding: lists.Encoding = None,
    as_json: report.AsJson = False,
) -> None:
    """The hangman guesser plays every test word."""
    from games.hangman.solver import baseline_letter, best_letter, play_all
    from games.words.lexicon import Pool

    # Each name is read once, so that both options can be standard input.
    names = dict.fromkeys(name for name in (dictionary, test) if name is not None)
    files = {name: lists.load_words(name, language, column, encoding) for name in names}
    tests = None if test is None else files[test]
    if dictionary is None:
        lexicon = lists.load_shipped(language or (tests.alphabet.language if tests else None))
    else:
        lexicon = _lexicon(files[dictionary])
    if tests:
        lexicon = _with_letters_of(tests, lexicon)
    secrets = Pool((tests.shelves if tests else lexicon.answer_shelves).values())
    results = play_all(lexicon, secrets, best_letter if strategy is Strategy.BEST else baseline_letter)
    plays = [
        report.Play(result.word, result.letters, result.misses, result.won)
        for result in report.progress(results, len(secrets))
    ]
    plays.sort(key=lambda play: play.word)
    mean = sum(play.score for play in plays) / len(plays)
    report.print_report(plays, "misses", as_json=as_json, extra={"mean_misses": mean})


def _lexicon(file: "WordFile") -> "Lexicon":
    from games.words.lexicon import Lexicon

    return Lexicon.of((word for shelf in file.shelves.values() for word in shelf), file.alphabet)


def _with_letters_of(tests: "WordFile", lexicon: "Lexicon") -> "Lexicon":
    """The lexicon with a keyboard on which every test word can be spelt."""
    alphabet = lexicon.alphabet
    strangers = alphabet.strangers(tests.alphabet.letters)
    if strangers == tests.alphabet.letters:
        fail("the test words and the dictionary have no letter in common; are they in the same language?")
    wider = replace(alphabet, letters=alphabet.letters + strangers)
    return replace(lexicon, key=lexicon.key + strangers, alphabet=wider)
