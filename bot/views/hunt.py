"""The word hunt's board: the letters, how far the hunt has come, and what became of the last words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.locales import Html, Translator, escape
from bot.views.parts import member_name, report_key, scoreboard, spelt, upright
from bot.views.view import Board, Key, Scene, View
from games.game import Refusal
from games.hunt import LETTERS, RANKS, SHORTEST, Find, Hunt, State, Verdict, word_points
from games.words.alphabet import Alphabet, alphabet_for

HIDDEN = "•••"  # in place of an offensive word

_BAR = 10
_LONGEST_REPORTED = 20  # letters that fit in a button's data
_BONUS_LISTED = 40
_MESSAGES_LISTED = 10
_VERDICTS_ROOM = 1200  # characters


class HuntView(View[State]):
    game = Hunt()
    shows_scores = True

    def board(self, scene: Scene[State]) -> Board:
        state, t = scene.state, scene.t
        letters = state.setup.alphabet.upper(state.setup.letters)
        others = letters[1:]
        line = " ".join([*others[: LETTERS // 2], f"[{letters[0]}]", *others[LETTERS // 2 :]])
        head = f"<b>{escape(line)}</b>"
        if not scene.over:
            head += f"\n{t('hunt.how', shortest=SHORTEST, letter=letters[0])}"
        sections = [
            [head],
            _progress(scene),
            _found(scene),
            scoreboard(scene, state.scores) if state.setup.shared else [],
            _ending(scene)
            if scene.over
            else [t("hunt.clue", count=len(w), clue=c) for w, c in state.open_clues],
            [] if scene.over else _verdicts(scene),
        ]
        return Board("\n\n".join(filter(None, map("\n".join, sections))))

    def refusal(self, refusal: Refusal, t: Translator) -> str:
        if refusal.reason != "misses":
            return super().refusal(refusal, t)
        details = refusal.details
        tries = [Find(word, Verdict(verdict), 0, hidden) for word, verdict, hidden in details["tries"]]
        return "\n".join(_explained(tries, details["letters"], alphabet_for(details["language"]), t))

    def refusal_keys(self, refusal: Refusal, t: Translator) -> Sequence[Key]:
        match refusal.details.get("tries"):
            case [[word, Verdict.UNKNOWN, False]] if len(word) <= _LONGEST_REPORTED:
                return [report_key(refusal.details["language"], word, t)]
        return []


def _progress(scene: Scene[State]) -> Iterator[str]:
    state, t = scene.state, scene.t
    total, missing = len(state.setup.goal), state.missing
    count, ahead = total - len(missing), [rank for rank in RANKS if state.short_of(rank)]
    rank = [rank for rank in RANKS if rank not in ahead][-1]
    full = max(_BAR * count // total, min(count, 1))
    yield "🟨" * full + "⬜" * (_BAR - full)
    yield t("hunt.progress", rank=t(f"hunt.rank.{rank}"), count=count, total=total)
    if not scene.over and ahead:
        lengths = sorted(Counter(map(len, missing)).items())
        yield t("hunt.next_rank", count=state.short_of(ahead[0]), rank=t(f"hunt.rank.{ahead[0]}"))
        yield t("hunt.left", lengths=" · ".join(t.plain("hunt.length", size=s, count=n) for s, n in lengths))


def _shown(find: Find, alphabet: Alphabet) -> str:
    return HIDDEN if find.hidden else alphabet.upper(find.word)


def _found(scene: Scene[State]) -> Iterator[str]:
    state = scene.state
    for verdict in (Verdict.EVERYDAY, Verdict.BONUS):
        finds = [find for find in state.finds if find.verdict is verdict]
        words = sorted(HIDDEN if find.hidden else find.word for find in finds[-_BONUS_LISTED:])
        if finds:
            listed = ", ".join(words) + "…" * (len(finds) > len(words))
            yield scene.t(f"hunt.found.{verdict}", words=listed, count=len(finds))


def _verdicts(scene: Scene[State]) -> list[str]:
    """Alone, the last message's words. On a shared board those of the last burst, since edits merge."""
    state, setup, t = scene.state, scene.state.setup, scene.t
    if not state.messages:
        return [t("hunt.prompt_group" if scene.group else "hunt.prompt")]
    lines: list[str] = []
    for tries in state.messages[-min(scene.burst or 1, _MESSAGES_LISTED) :]:
        told = _explained(tries, setup.letters, setup.alphabet, t)
        name = member_name(scene, tries[0].by) or t.plain("top.anonymous")
        lines += [t("hunt.by", name=upright(name), line=Html(" ".join(told)))] if setup.shared else told
    while lines[1:] and sum(map(len, lines)) > _VERDICTS_ROOM:
        del lines[0]
    return lines


def _explained(tries: Iterable[Find], letters: str, alphabet: Alphabet, t: Translator) -> list[str]:
    """A line for each verdict, with its words."""
    lines, order = [], list(Verdict)
    for verdict, alike in groupby(
        sorted(tries, key=lambda each: order.index(each.verdict)), lambda f: f.verdict
    ):
        words = ", ".join(
            f"{_shown(find, alphabet)} +{word_points(find)}" if find.scores else _shown(find, alphabet)
            for find in alike
        )
        fields = {"words": words, "letter": alphabet.upper(letters[0]), "shortest": SHORTEST}
        lines.append(str(t(f"hunt.verdict.{verdict}", **fields)))
    return lines


def _ending(scene: Scene[State]) -> list[str]:
    state, t = scene.state, scene.t
    if not state.missing:
        return [t("hunt.won")]
    return [t("hunt.missed", words=", ".join(spelt(state.setup.alphabet, word) for word in state.missing))]
