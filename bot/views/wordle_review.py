"""The review of a Wordle: skill and luck for each guess, and the bot's own game."""

from collections.abc import Iterator
from functools import partial

from bot.views import wordle_letters
from bot.views.parts import spelt
from bot.views.view import Scene
from games.game import Data
from games.wordle.game import State
from games.wordle.grading import TOP_SCORE
from games.wordle.rules import Row, reply_to


def review(scene: Scene[State], data: Data) -> str:
    state, t, verdicts = scene.state, scene.t, data["rows"]
    if not state.rows:
        return t("wordle.review.empty")
    parts, listed = [], list[str]()
    for line, facts in zip(wordle_letters.lines(state.rows, scene), verdicts, strict=True):
        parts.append("\n".join([line, *_verdict(facts, scene, listed)]))
        listed = facts["words"]
    parts.append(t("wordle.review.key"))
    if own := [Row(word, reply_to(word, state.setup.secret)) for word in data["own"]]:
        parts.append("\n".join([t("wordle.review.own"), *wordle_letters.lines(own, scene, styled=False)]))
    return "\n\n".join(parts)


def _verdict(facts: Data, scene: Scene[State], listed: list[str]) -> Iterator[str]:
    """Words that were `listed` for the guess before are not named again, unless they have become fewer."""
    t, written = scene.t, partial(spelt, scene.state.setup.alphabet)
    yield t("wordle.review.scores", skill=facts["skill_score"], luck=facts["luck_score"])
    if facts["solved"]:
        yield t(
            "wordle.review.only" if facts["before"] == 1 else "wordle.review.solved", before=facts["before"]
        )
    else:
        words = "" if facts["words"] == listed else ", ".join(map(written, facts["words"]))
        key = "wordle.review.listed" if words else "wordle.review.narrowed"
        yield t(key, before=facts["before"], after=facts["after"], words=words)
    if facts["choice"] and facts["skill_score"] < TOP_SCORE:
        yield t("wordle.review.choice", word=written(facts["choice"]))
