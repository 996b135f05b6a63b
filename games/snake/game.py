"""Snake: a step for each direction, or live, where directions queue up and ticks move it.

Moves are `step` and `turn` (a direction in `text`), `tick`, `pause`, `resume`, and the game's own
`fruit`: the cherry's cell, then perhaps the cell of the rare fruit that `text` names.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games.game import Entry, Game, Move, Options, Outcome, Player, Refusal, Turn
from games.move_words import words_for
from games.snake.directions import read_directions
from games.snake.rules import GRAPES, LEMON, Snake, Treat, step, timed, without_reversals
from games.words.lexicon import Lexicon

SIZE = 8  # even, so that one circuit passes every cell and the board can always be filled
TICK_SECONDS = 1.5
MAX_DIRECTIONS = 40  # in one message
MAX_QUEUE = 8
TREAT_CHANCE = 0.25  # with each new cherry
MIN_POINTS = 10
MAX_POINTS = 60
LIVE_FACTOR = 2  # a live snake is slower, and cannot stop to think

_SWITCHES = {
    word: action for action, sign in (("pause", "⏸"), ("resume", "▶")) for word in (sign, *words_for(action))
}


@dataclass(frozen=True, slots=True)
class SnakeSetup:
    size: int = SIZE
    live: bool = False


class SnakeGame(Game[SnakeSetup, Snake]):
    kind = "snake"
    responds = True
    setup_type = SnakeSetup
    levels = ("live",)
    private_levels = ("live",)
    has_hints = False
    high_score = True
    rankings = ("snake_live",)

    def deal(self, options: Options, rng: Random, words: Lexicon) -> SnakeSetup:
        return SnakeSetup(live=options.level == "live")

    def start(self, setup: SnakeSetup) -> Snake:
        middle = setup.size // 2 * setup.size + (setup.size - 1) // 2
        return Snake(setup.size, setup.live, (middle,))

    def interpret(self, state: Snake, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        if switch := _SWITCHES.get(entry.text.lower().strip().rstrip(".!\ufe0f")):
            return _switch(state, switch, entry.by)
        # An arrow key sends an English letter, whatever the language.
        directions = read_directions(entry.text, "" if entry.pressed else entry.language)
        if not directions:
            return None
        if len(directions) > MAX_DIRECTIONS:
            return Refusal("too_many", {"count": len(directions), "limit": MAX_DIRECTIONS})
        directions = without_reversals(state.last_direction, directions)
        if not directions:
            return Refusal("reversal")
        if state.live:
            return _enqueue(state, directions, entry)
        return Turn(tuple(Move("step", direction, by=entry.by) for direction in directions))

    def apply(self, state: Snake, move: Move) -> Snake:
        if state.ended:
            return state
        match move.action:
            case "step":
                return step(state, move.text)
            case "turn":
                return state._replace(queue=state.queue + move.text, running=True)
            case "tick" if state.running and state.queue:
                return step(state._replace(queue=state.queue[1:]), state.queue[0])
            case "tick" if state.running:
                return step(state, state.heading)
            case "pause" | "resume":
                return state._replace(running=move.action == "resume")
            case "fruit":
                return _with_fruit(state, move)
        return state

    def respond(self, state: Snake, rng: Random, words: Lexicon) -> Move | None:
        if state.ended or state.cherry is not None:
            return None
        free = [cell for cell in range(state.size**2) if cell not in state.body]
        if state.treat and len(free) > 1:
            free.remove(state.treat.cell)
        if state.score and not state.treat and len(free) > 1 and rng.random() < TREAT_CHANCE:
            return Move("fruit", rng.choice((GRAPES, LEMON)), tuple(rng.sample(free, 2)))
        return Move("fruit", numbers=(rng.choice(free),))

    def tick(self, state: Snake) -> tuple[float, Move] | None:
        return (TICK_SECONDS, Move("tick")) if state.running and not state.ended else None

    def pause(self, state: Snake) -> Move | None:
        return Move("pause") if state.running and not state.ended else None

    def outcome(self, state: Snake) -> Outcome | None:
        return Outcome(state.full, state.score) if state.ended else None

    def forfeit(self, state: Snake) -> Outcome:
        return Outcome(False, state.score)

    def points(self, state: Snake, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        points = min(state.earned, MAX_POINTS) * (LIVE_FACTOR if state.live else 1)
        return {owner: points} if state.earned >= MIN_POINTS else {}

    def ranked_score(self, state: Snake) -> int:
        """Not the whole score, which a fixed circuit of the board runs up without looking."""
        return state.earned

    def ranking(self, state: Snake) -> str:
        return "snake_live" if state.live else self.kind


def _switch(state: Snake, action: str, by: Player) -> Turn | Refusal:
    if not state.live:
        return Refusal("not_live")
    if state.running == (action == "resume"):
        return Turn()
    return Turn((Move(action, by=by),))


def _enqueue(state: Snake, directions: str, entry: Entry) -> Turn | Refusal:
    # An impatient second tap would hold up the next turn by a step, which can be fatal.
    if entry.pressed and directions == state.last_direction:
        return _switch(state, "resume", entry.by)
    if len(state.queue) + len(directions) > MAX_QUEUE:
        return Refusal("queue_full", {"limit": MAX_QUEUE})
    return Turn(tuple(Move("turn", direction, by=entry.by) for direction in directions))


def _with_fruit(state: Snake, move: Move) -> Snake:
    cherry = move.numbers[0]
    treat = Treat(move.text, move.numbers[1]) if move.text else state.treat
    # The cherry takes the last free cell even from a rare fruit.
    return timed(state._replace(cherry=cherry, treat=None if treat and treat.cell == cherry else treat))
