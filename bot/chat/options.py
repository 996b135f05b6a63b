"""The options of a command: reading them, writing them, and showing their use."""

from dataclasses import dataclass, replace

from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.locales import LANGUAGES as SCREENS
from bot.locales import translator
from games.game import AnyGame, Options
from games.words.alphabet import fold
from games.words.shipped import LANGUAGES

_CONFIRM_WITHIN = 600  # seconds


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


def usage(visit: Visit, game: AnyGame) -> str:
    parts = (
        game.sizes and f"{game.sizes[0]}-{game.sizes[-1]}",
        game.uses_words and "|".join(LANGUAGES),
        "|".join(game.levels),
        game.shareable and not game.always_shared and ("group [mine]" if game.challenges else "group"),
        game.uses_words and game.takes_lists and f"list={visit.t.plain('start.list_name')}",
    )
    return " ".join([f"/{game.kind}", *(f"[{part}]" for part in parts if part)])


def _level(game: AnyGame, word: str) -> str | None:
    if word in game.levels:
        return word
    for level in game.levels:
        for code in SCREENS:
            if (
                fold(word, code)
                in fold(translator(code).plain(f"{game.kind}.level.{level}"), code).split()[:1]
            ):
                return level
    return None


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
    # Tried last, since it loads every language's sentences.
    if (level := _level(game, word)) and choice.level in (None, level):
        return replace(choice, level=level)
    return None


def read_game_request(visit: Visit, game: AnyGame, words: list[str]) -> GameRequest:
    choice = GameRequest()
    for word in words:
        wider = _with_option(choice, game, word)
        if wider is None:
            raise wrong_option(visit, word, usage(visit, game))
        choice = wider
    return choice


def wrong_option(visit: Visit, word: str, right_use: str) -> Declined:
    return Declined(visit.t("chat.wrong_option", option=word[:30], usage=right_use))
