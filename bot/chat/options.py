"""The options of a command: reading them, writing them, and refusing a wrong one."""

from dataclasses import dataclass, replace
from functools import cache

from bot.chat.replies import Buttons, Declined
from bot.chat.visit import Visit
from bot.locales.vocabulary import Vocabulary
from bot.views.registry import DAILIES, VIEWS
from games.game import AnyGame, Options
from games.words.shipped import LANGUAGES

_CONFIRM_WITHIN = 600  # seconds
_QUOTED = 30  # characters of a wrong option

# The keys of the labels that name each option.
GAMES = {kind: [f"{kind}.name"] for kind in VIEWS}
DAILY_GAMES = {kind: [*GAMES[kind], f"daily.button.{kind}"] for kind in DAILIES}
DAILY_LABELS = ["top.board.daily", "menu.daily", "typed.daily"]
GROUP_LABELS = ["help.together", "game.shared", "typed.group"]

LANGUAGE_WORDS = Vocabulary({}, LANGUAGES)


class WrongOption(Declined):
    """A word that the command cannot use.

    It is answered with `buttons`, or else with the keys of the screen that the command `screen` shows.
    """

    def __init__(
        self, visit: Visit, word: str, screen: str = "", buttons: Buttons = (), text: str = ""
    ) -> None:
        super().__init__(text or visit.t("chat.not_an_option", option=word[:_QUOTED]), buttons)
        self.screen = screen


def with_example(visit: Visit, word: str, example: str, buttons: Buttons = ()) -> Declined:
    """The refusal of a wrong option where no key can stand for the right one."""
    return Declined(visit.t("chat.option_example", option=word[:_QUOTED], example=example), buttons)


def period_labels(*periods: str) -> dict[str, list[str]]:
    places = ("top.period", "top.button", "league.button")
    return {period: [f"{place}.{period}" for place in places] for period in periods}


DAILY_WORDS = Vocabulary(DAILY_GAMES | period_labels("today", "yesterday"), LANGUAGES)


def in_english(visit: Visit, vocabulary: Vocabulary, words: list[str]) -> list[str]:
    return [word.option for word in vocabulary.read(words, visit.languages)]


@dataclass(frozen=True, slots=True)
class GameRequest:
    size: int | None = None
    level: str | None = None
    shared: bool = False
    language: str = ""
    word_list: str = ""  # a name, or # and an id as buttons carry it
    credit: int = 0  # the group that a private game is played for
    mine: bool = False  # the sender sets the word of a shared board

    @property
    def options(self) -> Options:
        return Options(self.size, self.level, self.shared)

    def __str__(self) -> str:
        words = (
            self.size,
            self.level,
            self.language,
            self.shared and "group",
            self.mine and "mine",
            self.word_list and f"list={self.word_list}",
            self.credit and f"for={self.credit}",
        )
        return " ".join(str(word) for word in words if word)

    def command(self, kind: str) -> str:
        return f"/{kind} {self}".strip()


def number(word: str, digits: int = 6) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= digits else None


def group_id(word: str) -> int | None:
    positive = number(word[1:], digits=16) if word.startswith("-") else None
    return -positive if positive else None


def stamped(visit: Visit, command: str) -> str:
    """The command with the present time, for a button that confirms something drastic.

    `fresh_stamp` refuses an old one, which would destroy what was played since.
    """
    return f"{command} {int(visit.now)}"


def fresh_stamp(visit: Visit) -> int:
    """When the pressed confirmation was asked for, or 0 if that was too long ago."""
    asked = number(visit.words[-1], digits=12) if visit.words else None
    return asked if asked and 0 <= visit.now - asked <= _CONFIRM_WITHIN else 0


@cache
def game_words(kind: str) -> Vocabulary:
    game = VIEWS[kind].game
    labels = {level: [f"{kind}.level.{level}"] for level in game.levels}
    if game.shareable:
        labels |= {"group": GROUP_LABELS, "mine": ["together.set_a_word", "typed.mine"]}
    return Vocabulary(labels, LANGUAGES if game.uses_words else ())


def _with_option(choice: GameRequest, game: AnyGame, word: str) -> GameRequest | None:
    name, _, value = word.partition("=")
    if (size := number(word)) is not None and size in game.sizes and choice.size in (None, size):
        return replace(choice, size=size)
    if word == "group" and game.shareable:
        return replace(choice, shared=True)
    if word == "mine" and game.shareable and game.challenges:
        return replace(choice, shared=True, mine=True)
    if word in LANGUAGES and game.uses_words and choice.language in ("", word):
        return replace(choice, language=word)
    if name == "list" and value and game.uses_words and game.takes_lists and not choice.word_list:
        return replace(choice, word_list=value)
    if name == "for" and (credit := group_id(value)):
        return replace(choice, credit=credit)
    if word in game.levels and choice.level in (None, word):
        return replace(choice, level=word)
    return None


def read_game_request(visit: Visit, game: AnyGame, words: list[str]) -> GameRequest:
    """A wrong word gets the game's card, on which the options that were understood are chosen."""
    choice, wrong = GameRequest(), ""
    for word in game_words(game.kind).read(words, visit.languages):
        wider = _with_option(choice, game, word.option)
        choice, wrong = wider or choice, wrong or ("" if wider else word.typed)
    if wrong:
        raise WrongOption(visit, wrong, f"/help {game.kind} {choice}")
    return choice
