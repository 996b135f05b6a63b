"""Simulated players. Each plays one game by its real rules, and keeps the time that a person would take.

The paces are assumptions, not measurements of people. An honest player reasons. A mechanical one follows
a rule that needs no thought, and pays only for taps and for glancing over what the rule compares.
"""

from collections import Counter
from fnmatch import fnmatch

from games.bitsets import members
from games.game import Entry, Hint, Move, Turn
from games.knights.jumps import jumps
from games.magic.game import dead_end
from games.magic.lines import lines, magic_sum, unused
from games.queens.reasoning import open_lines
from games.queens.regions.layout import Layout
from games.queens.regions.reasoning import explain
from games.snake.directions import OPPOSITE, STEPS
from games.squares import square_name
from games.sudoku import logic
from games.sudoku.state import PLACE
from games.wordle.rules import reply_to
from tests.games.snake import players as snakes

TAP = 1.0  # seconds; a chat gets one new board a second
GLANCE = 0.25  # at each thing that a mechanical rule compares
BETWEEN_GAMES = 3
PATIENCE = 400  # seconds, after which a search by trial is given up
PLAYER = 1


class Sitting:
    """One game, and the seconds spent on it."""

    def __init__(self, game, options, setup, rng, words):
        self.game, self.options, self.rng, self.words = game, options, rng, words
        self.state, self.seconds, self.hints = game.start(setup), BETWEEN_GAMES, 0
        self.kept = []  # in a game whose points survive giving up: each time, with the points by then

    @property
    def over(self):
        return self.game.outcome(self.state) is not None

    @property
    def points(self):
        return self.game.points(self.state, {PLAYER: self.hints}, PLAYER).get(PLAYER, 0)

    def points_by(self, seconds):
        if self.seconds <= seconds:
            return self.points
        return next((points for then, points in reversed(self.kept) if then <= seconds), 0)

    def make(self, moves, seconds):
        self.seconds += seconds
        for move in moves:
            self.state = self.game.apply(self.state, move)
        if self.game.free_guesses:
            self.kept.append((self.seconds, self.points))

    def send(self, text, seconds):
        turn = self.game.interpret(self.state, Entry(text, PLAYER), self.words)
        assert isinstance(turn, Turn), (text, turn)
        self.make(turn.moves, seconds)

    def try_out(self, choices, seconds):
        """Take the first choice and go on, and undo at a dead end. True once there is no more to do."""
        if self.over or self.seconds > PATIENCE:
            return True
        before = self.state
        options, looking = choices(before)
        self.seconds += looking
        for option in options:
            if isinstance(option, Move):
                self.make([option], seconds)
            else:
                self.send(option, seconds)
            if self.try_out(choices, seconds):
                return True
            self.state = before
            self.seconds += TAP
        return False


# Honest players


def wordle(sitting):
    """Always a word that fits: 8 s for the first, then 35 s each, or 40 s if hard and 45 s if strict."""
    secret, fitting = sitting.state.setup.secret, list(sitting.words.answers(5))
    seconds = 8
    while not sitting.over:
        guess = sitting.rng.choice(fitting)
        sitting.send(guess, seconds)
        reply = reply_to(guess, secret)
        fitting = [word for word in fitting if reply_to(guess, word) == reply]
        seconds = {None: 35, "hard": 40, "strict": 45}[sitting.options.level]


def hangman(sitting):
    """Thinks of five words that fit, and names their commonest letter: 7 s each."""
    secret, tried = sitting.state.setup.secret, set()
    fitting = list(sitting.words.answers(len(secret)))
    while not sitting.over:
        in_mind = sitting.rng.sample(fitting, min(5, len(fitting)))
        [(letter, _)] = Counter(c for word in in_mind for c in sorted(set(word) - tried)).most_common(1)
        sitting.send(letter, 7)
        tried.add(letter)
        places = [c == letter for c in secret]
        fitting = [word for word in fitting if [c == letter for c in word] == places]


def hunt(sitting):
    """Finds short words first, each more slowly: 6 s times (all / left)². Stops at 70%."""
    goal = sitting.state.setup.goal
    order = sorted(goal, key=lambda word: len(word) + 3 * sitting.rng.random())
    for found, word in enumerate(order[: round(0.7 * len(goal))]):
        sitting.send(word, 6 * (len(goal) / (len(goal) - found)) ** 2)


def quiz(sitting):
    """Knows six words in ten from the clue and half of the rest after each letter, and types in 7 s."""
    while not sitting.over:
        if sitting.rng.random() < (0.5 if sitting.state.opened else 0.6):
            sitting.send(sitting.state.question.word, 7)
        else:
            _wait_for_the_clock(sitting)


def _wait_for_the_clock(sitting):
    due = sitting.game.deadline(sitting.state)
    sitting.send("zzz", 0)  # or the quiz would take the player to have left
    sitting.make([due.move], due.seconds)


def sudoku(sitting):
    """The explainer's steps: 1.5 taps and 2.5 s for a digit, and 30 s for a step that removes candidates."""
    solution = sitting.state.solution
    sitting.seconds += 30 * sum(not step.place for step in logic.explain(sitting.state.givens))
    for cell in (cell for cell, digit in enumerate(sitting.state.givens) if not digit):
        sitting.make([Move(PLACE, numbers=(cell, solution[cell]))], 1.5 * TAP + 2.5)


def regions(sitting):
    """The hints' steps: 3 s for a queen, and 6, 10 or 20 s for a step that crosses squares out."""
    for step in explain(sitting.state.setup.regions):
        if step.place is None:
            sitting.seconds += {"confined": 6, "crowding": 10, "group": 20}[step.technique]
        else:
            sitting.send(square_name(step.place, sitting.state.size), 3)


def _as_the_hints_do(sitting, seconds):
    while not sitting.over:
        hint = sitting.game.hint(sitting.state, sitting.words)
        sitting.make(hint.moves, seconds(hint.data))


def queens(sitting):
    """1.5 s for a queen, since the safe squares are marked, and 3 s for each square tried in the head."""
    _as_the_hints_do(sitting, lambda step: 1.5 + 3 * len(step["rivals"]))


def magic(sitting):
    """4 s for a number, and 3 s for each sum that has to be listed."""
    _as_the_hints_do(
        sitting, lambda step: 4 + 3 * sum(len(c["ways"]) for c in step["clues"] if c["ways"][0][1:])
    )


def tour(sitting):
    """2.5 s a jump."""
    _as_the_hints_do(sitting, lambda step: 2.5)


def knight(sitting):
    """From 2.25 s a jump on the smallest board to 3 s on the largest, planning included."""
    _as_the_hints_do(sitting, lambda step: TAP + sitting.state.size / 4)


def _steer(sitting, way, seconds, until):
    while not sitting.over and sitting.state.score < until:
        if fruit := sitting.game.respond(sitting.state, sitting.rng, sitting.words):
            sitting.make([fruit], 0)
        else:
            sitting.make([Move("step", way(sitting.state, sitting.rng))], seconds)


def snake(sitting):
    """The shortest safe way to each fruit, to a score of 30: a tap a step, or live a tick."""
    _steer(sitting, snakes.seeing, 1.5 if sitting.state.live else TAP, until=30)


# Mechanical players


def fixed_words(sitting):
    for word in ("crane", "moist", "build", "party", "whole", "thing"):
        turn = sitting.game.interpret(sitting.state, Entry(word, PLAYER), sitting.words)
        if isinstance(turn, Turn) and not sitting.over:
            sitting.make(turn.moves, 3 * TAP)


def any_four_letters(sitting):
    """Types strings of the board's letters that alternate consonants and vowels, at 1.5 s each."""
    letters, rng = sitting.state.setup.letters, sitting.rng
    vowels, others = ([c for c in letters if (c in "aeiouy") == wanted] for wanted in (True, False))
    while sitting.seconds < PATIENCE:
        word = "".join(rng.choice(group) for group in (others, vowels, others, rng.choice([others, vowels])))
        if letters[0] in word:
            turn = sitting.game.interpret(sitting.state, Entry(word, PLAYER), sitting.words)
            sitting.make(turn.moves if isinstance(turn, Turn) else (), 1.5)


def hint_after_hint(sitting):
    """Reads a clue and types its word in 6 s."""
    while not sitting.over and sitting.hints < sitting.game.hint_allowance // 2:
        sitting.hints += 1
        sitting.make(sitting.game.hint(sitting.state, sitting.words).moves, TAP)
        sitting.send(sitting.state.open_clues[0][0], 5)


def words_that_fit(sitting):
    """Ignores the clue, opens every letter, and tries three answers that fit them, at 3 s each."""
    while not sitting.over:
        while isinstance(hint := sitting.game.hint(sitting.state, sitting.words), Hint):
            sitting.make(hint.moves, TAP)
        state = sitting.state
        fitting = [
            w
            for w in sitting.words.answers(len(state.pattern))
            if fnmatch(w, state.pattern.replace("_", "?"))
        ]
        tries = sitting.rng.sample(fitting, min(3, len(fitting)))
        if state.question.word in tries:
            sitting.send(state.question.word, 3 * (1 + tries.index(state.question.word)))
        else:
            _wait_for_the_clock(sitting)


def commonest_letters(sitting):
    for letter in "eariotnslcudpmhgbfywkvxzjq":
        if not sitting.over:
            sitting.send(letter, TAP)


def fewest_candidates(sitting):
    def choices(state):
        masks = state.candidates
        cell = min((cell for cell in range(81) if not state.grid[cell]), key=lambda c: masks[c].bit_count())
        return [Move(PLACE, numbers=(cell, bit + 1)) for bit in members(masks[cell])], 9 * GLANCE  # the boxes

    sitting.try_out(choices, 1.5 * TAP)


def _try_squares(sitting, choices):
    def named(state):
        squares, compared = choices(state)
        return [square_name(square, state.size) for square in squares], compared * GLANCE

    sitting.try_out(named, TAP)


def tightest_row(sitting):
    def choices(state):
        waiting = [line.safe for line in open_lines(state.queens, state.size) if line.kind == "row"]
        return waiting[0], len(waiting)

    _try_squares(sitting, choices)


def _waiting(state, kind):
    layout = Layout(state.setup.regions)
    left = layout.open_squares(state.queens)
    units = [unit.squares for unit in layout.units if unit.kind == kind]
    return [list(members(unit & left)) for unit in units if not any(unit >> q & 1 for q in state.queens)]


def row_by_row(sitting):
    _try_squares(sitting, lambda state: (_waiting(state, "row")[0], 0))


def smallest_region(sitting):
    def choices(state):
        waiting = _waiting(state, "region")
        return min(waiting, key=len), len(waiting)

    _try_squares(sitting, choices)


def fullest_line(sitting):
    """Fills a line's last square by subtraction, and otherwise tries each number."""

    def choices(state):
        grid, size = state.grid, state.size
        if dead_end(state):
            return [], 0
        line = min((line for line in lines(size) if line.blanks(grid)), key=lambda line: line.blanks(grid))
        name = square_name(next(square for square in line.squares if not grid[square]), size)
        need = magic_sum(size) - line.total(grid)
        numbers = [n for n in unused(grid) if (n == need if line.blanks(grid) == 1 else n < need)]
        return [f"{name}={number}" for number in numbers], 2 * size * GLANCE

    sitting.try_out(choices, 2 * TAP)


def fewest_exits(sitting):
    def choices(walk):
        near = sitting.game.legal_jumps(walk)
        exits = {s: sum(onward not in walk.path for onward in jumps(walk.size)[s]) for s in near}
        return sorted(near, key=exits.get), len(near)

    _try_squares(sitting, choices)


def towards_the_target(sitting):
    """Undoes when the shortest path's length, which the board shows, is used up."""

    def choices(walk):
        size, route = walk.size, walk.setup.solution
        row, file = divmod(route[-1], size)
        near = [
            s for s in sitting.game.legal_jumps(walk) if s not in walk.path and len(walk.path) < len(route)
        ]
        return sorted(near, key=lambda s: (s // size - row) ** 2 + (s % size - file) ** 2), len(near)

    _try_squares(sitting, choices)


def fixed_cycle(sitting):
    """Pasted, 40 steps a message."""
    _steer(sitting, snakes.blind, 1.5 if sitting.state.live else 3 * TAP / 40, until=1000)


def straight_at_the_fruit(sitting):
    """Typed, at 0.75 s a step, with no thought for the tail."""

    def way(state, rng):
        row, column = divmod(state.cherry, state.size)

        def cost(direction):
            after = sitting.game.apply(state, Move("step", direction))
            return bool(after.crash), abs(after.body[0] // state.size - row) + abs(
                after.body[0] % state.size - column
            )

        return min((direction for direction in STEPS if direction != OPPOSITE[state.heading]), key=cost)

    _steer(sitting, way, 1.5 if sitting.state.live else 0.75, until=60)
