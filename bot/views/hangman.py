"""The board of hangman: gallows, word and letter keyboard."""

from collections.abc import Sequence
from math import ceil

from bot.locales import Translator
from bot.views.gallows import guessed, in_reading_order, missed, picture, spaced
from bot.views.parts import FILLER, answer_keys, clue_line, even_rows, meaning_line, member_name
from bot.views.view import Board, Key, Scene, View, rows
from games.game import Player
from games.hangman.game import MEMBER_MISSES, Guess, Hangman, State
from games.hangman.position import MAX_MISSES
from games.words.meanings import mask

PAGE_LETTERS = 48


class HangmanView(View[State]):
    game = Hangman()
    distribution = range(MAX_MISSES)

    def details(self, state: State, t: Translator) -> Sequence[str]:
        level = [t(f"hangman.level.{state.setup.level}")] if state.setup.level else []
        return [t("hangman.letters", count=len(state.setup.letters)), *level]

    def board(self, scene: Scene[State]) -> Board:
        state, t = scene.state, scene.t
        setup, position = state.setup, state.position
        lines: list[str] = [picture(position.misses, spaced(state.shown, setup.alphabet))]
        lines += _members(scene) if setup.shared else missed(position, setup.alphabet, t)
        if scene.over:
            language = setup.alphabet.language
            lines += [_ending(scene), meaning_line(language, setup.secret, setup.clue, t, setup.spelling)]
            keys = [] if setup.clue_shown else answer_keys(language, setup.secret, t, setup.spelling)
            return Board("\n".join(filter(None, lines)), keys)
        if state.slips and state.slips[-1][0] == len(state.guesses):
            lines.append(t("hangman.slip", guess=state.slips[-1][1], length=len(setup.letters)))
        elif state.guesses:
            lines.append(_last_guess(scene, state.guesses[-1]))
        if clue := _clue(state):
            lines.append(clue_line(clue, t))
        lines += [*_advice(scene), _prompt(scene)]
        return Board("\n".join(lines), _keyboard(state, scene.cursor))


def _clue(state: State) -> str:
    """A clue that is nothing but the word, as a translation may be, is shown as it is."""
    setup = state.setup
    if not (setup.clue and state.clue_shown):
        return state.meaning
    hidden = mask(setup.clue, setup.alphabet.language, setup.secret)
    says_more = any(map(str.isalpha, hidden)) and setup.alphabet.clean(setup.clue) != setup.secret
    return hidden if says_more else setup.clue


def _name(scene: Scene[State], player: Player) -> str:
    return member_name(scene, player) or scene.t.plain("hangman.someone")


def _members(scene: Scene[State]) -> list[str]:
    """A line for each member: their guesses, and whether they must now wait."""
    state = scene.state
    lines: list[str] = []
    for player in dict.fromkeys(guess.by for guess in state.guesses):
        guesses = " ".join(
            ("✓" if guess.found else "✗") + guessed(guess.text, state.setup.alphabet)
            for guess in state.guesses
            if guess.by == player
        )
        waits = not scene.over and state.misses_by(player) >= MEMBER_MISSES
        key = "hangman.member_waits" if waits else "hangman.member"
        lines.append(scene.t(key, name=_name(scene, player), guesses=guesses))
    return lines


def _last_guess(scene: Scene[State], guess: Guess) -> str:
    setup = scene.state.setup
    result = "wrong_word" if len(guess.text) > 1 else "hit" if guess.found else "miss"
    if scene.hint and any(move.text == guess.text for move in scene.hint.moves):
        result = "opened"
    line = scene.t(f"hangman.{result}", guess=guessed(guess.text, setup.alphabet))
    return scene.t("hangman.by", name=_name(scene, guess.by), line=line) if setup.shared else line


def _ending(scene: Scene[State]) -> str:
    state, t = scene.state, scene.t
    word, misses = state.setup.revealed, state.position.misses
    if not state.position.solved:
        return t("hangman.lost" if state.position.lost else "hangman.given_up", word=word)
    if state.setup.shared:
        return t("hangman.won_by", name=_name(scene, state.guesses[-1].by), word=word)
    if state.slips:
        return t("hangman.won_after_slip", word=word, guess=state.slips[-1][1])
    return t("hangman.won" if misses else "hangman.flawless", word=word, count=misses)


def _advice(scene: Scene[State]) -> list[str]:
    """A stored game may hold a hint that advises a letter and does not open it."""
    if scene.hint is None or "fitting" not in scene.hint.data:
        return []
    data = scene.hint.data
    holding, fitting = data["holding"], data["fitting"]
    reason = "only" if fitting == 1 else "all" if holding == fitting else "some"
    letter = scene.state.setup.alphabet.upper(data["letter"])
    return [scene.t(f"hangman.hint.{reason}", letter=letter, holding=holding, fitting=fitting)]


def _prompt(scene: Scene[State]) -> str:
    state, t = scene.state, scene.t
    left = state.position.misses_left
    stake = t("hangman.last_chance") if left == 1 else t("hangman.left", count=left, total=MAX_MISSES)
    if state.setup.shared and not state.guesses:
        stake = t("hangman.quota", count=MEMBER_MISSES, total=MAX_MISSES)
    return f"{stake} {t('hangman.prompt_group' if scene.group else 'hangman.prompt')}"


def _keyboard(state: State, cursor: str) -> list[Sequence[Key]]:
    alphabet, tried = state.setup.alphabet, state.position.tried
    count = ceil(len(alphabet.letters) / PAGE_LETTERS)
    pages = rows(alphabet.letters, ceil(len(alphabet.letters) / count))
    page = int(cursor or 0) % len(pages)
    # A filler holds the place of a used letter, so that the others stay under the thumb.
    keyboard = even_rows(
        [FILLER if letter in tried else Key(guessed(letter, alphabet), letter) for letter in pages[page]]
    )
    keyboard[-1] = [*keyboard[-1], *[FILLER] * (len(keyboard[0]) - len(keyboard[-1]))]
    keyboard = in_reading_order(keyboard, alphabet)
    if len(pages) > 1:
        before, after = (page - 1) % len(pages), (page + 1) % len(pages)
        spans = [
            "–".join(guessed(pages[other][end], alphabet) for end in (0, -1)) for other in (before, after)
        ]
        turners = [Key(f"◀ {spans[0]}", f"page:{before}"), Key(f"{spans[1]} ▶", f"page:{after}")]
        keyboard.append(turners if before != after else [turners[0] if page else turners[1]])
    return keyboard
