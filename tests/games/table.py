"""Plays one game without a chat, keeping its moves as the store does."""

import json
from functools import cache
from random import Random

from pydantic import TypeAdapter

from bot.locales import translator
from bot.views.view import Scene
from games.game import Entry, Hint, Options, Turn
from games.words.lexicon import NO_WORDS

PLAYER = 7
_adapter = cache(TypeAdapter)


class Table:
    def __init__(self, view, setup=None, seed=0, **options):
        self.view, self.game, self.rng = view, view.game, Random(seed)
        stored = _adapter(self.game.setup_type)
        dealt = setup or self.game.deal(Options(**options), self.rng, NO_WORDS)
        self.setup = stored.validate_json(stored.dump_json(dealt))
        self.state = self.game.start(self.setup)
        self.moves, self.cursor, self.shown = [], "", None
        self._respond()

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    def _respond(self):
        while move := self.game.respond(self.state, self.rng, NO_WORDS):
            self.moves.append(move)
            self.state = self.game.apply(self.state, move)

    def make(self, *moves):
        for move in moves:
            if not self.outcome:
                self.moves.append(move)
                self.state = self.game.apply(self.state, move)
                self._respond()

    def say(self, text, **flags):
        """The refusal in English; "" if the text was taken, and None if it was not for this game."""
        result = self.game.interpret(self.state, Entry(text, PLAYER, cursor=self.cursor, **flags), NO_WORDS)
        if isinstance(result, Turn):
            self.make(*result.moves)
            self.cursor, self.shown = result.cursor, None
            return ""
        return result and self._refusal(result)

    def _refusal(self, refusal):
        russian, english = (self.view.refusal(refusal, translator(code)) for code in ("ru", "en"))
        assert max(len(russian), len(english)) <= 200
        return english

    def press(self, entry):
        return self.say(entry, pressed=True)

    def replay(self):
        state = self.game.start(self.setup)
        for move in self.moves:
            state = self.game.apply(state, move)
        return state

    def undo(self, count=1):
        del self.moves[-count:]
        self.state, self.cursor, self.shown = self.replay(), "", None

    def hint(self):
        """The screen that shows the hint, or the refusal."""
        hint = self.game.hint(self.state, NO_WORDS)
        if not isinstance(hint, Hint):
            return self._refusal(hint)
        self.make(*hint.moves)
        self.shown = Hint(json.loads(json.dumps(hint.data)), hint.stages, hint.moves)
        return self.board().text

    def board(self, language="en", given_up=False, **flags):
        over = given_up or self.outcome is not None
        scene = Scene(self.state, translator(language), over, self.cursor, self.shown, 1, **flags)
        return self.view.board(scene)

    def entries(self):
        return [key.entry for row in self.board().keys for key in row if key.entry]

    def points(self, hints=0):
        return self.game.points(self.state, {PLAYER: hints}, PLAYER).get(PLAYER, 0)
