"""How a snake moves and eats. Cells are numbered row by row from the top left."""

from typing import NamedTuple

from games.snake.directions import OPPOSITE, STEPS

CHERRY, GRAPES, LEMON = "cherry", "grapes", "lemon"
SCORES = {CHERRY: 1, GRAPES: 3, LEMON: 1}
GROWTH = {CHERRY: 1, GRAPES: 0, LEMON: -3}
TREAT_STEPS = 12  # how long a rare fruit lies on the board
SLACK = 6  # steps over the straight way to a cherry that are still prompt, before the body's share
LATE_LIMIT = 8  # cherries; see `_tallied`


class Treat(NamedTuple):
    """A rare fruit."""

    fruit: str
    cell: int
    steps_left: int = TREAT_STEPS


class Snake(NamedTuple):
    """A whole game. A named tuple, because a replay makes thousands of them."""

    size: int
    live: bool
    body: tuple[int, ...]  # the head first
    heading: str = "r"
    cherry: int | None = None
    treat: Treat | None = None
    score: int = 0
    steps: int = 0
    ate: str = ""  # on the last step
    crash: str = ""  # "wall" or "body"
    running: bool = False
    queue: str = ""  # turns that a live snake has yet to take
    due: int = 0  # the last step on which the cherry is reached promptly
    late: int = 0  # cherries that were not
    earned: int = 0  # the part of the score that is worth points

    @property
    def full(self) -> bool:
        return len(self.body) == self.size**2

    @property
    def ended(self) -> bool:
        return bool(self.crash) or self.full

    @property
    def last_direction(self) -> str:
        """Where it will be heading once the queue is empty."""
        return self.queue[-1:] or self.heading


def step(snake: Snake, direction: str) -> Snake:
    if direction == OPPOSITE[snake.heading]:
        return snake
    down, right = STEPS[direction]
    row, column = divmod(snake.body[0], snake.size)
    if not (0 <= row + down < snake.size and 0 <= column + right < snake.size):
        return snake._replace(heading=direction, crash="wall")
    head = snake.body[0] + down * snake.size + right
    if head in snake.body[:-1]:  # the tail moves out of the way
        return snake._replace(heading=direction, crash="body")
    fruit = _fruit_at(snake, head)
    moved = snake._replace(
        body=(head, *snake.body)[: max(1, len(snake.body) + GROWTH.get(fruit, 0))],
        heading=direction,
        cherry=None if fruit == CHERRY else snake.cherry,
        treat=_aged(snake.treat, head),
        score=snake.score + SCORES.get(fruit, 0),
        steps=snake.steps + 1,
        ate=fruit,
    )
    return _tallied(moved) if fruit else moved


def timed(snake: Snake) -> Snake:
    """Starts the cherry's clock. A longer body needs a longer way round."""
    if snake.cherry is None:
        return snake
    (row, column), (to_row, to_column) = divmod(snake.body[0], snake.size), divmod(snake.cherry, snake.size)
    straight = abs(row - to_row) + abs(column - to_column)
    return snake._replace(due=snake.steps + straight + SLACK + len(snake.body) // 2)


def _tallied(snake: Snake) -> Snake:
    """After a fruit. A rare one is always prompt, since it soon vanishes, and excuses the detour.

    On a crowded board even a blind circuit is prompt, so earning ends after a few late cherries.
    """
    if snake.ate == CHERRY and snake.steps > snake.due:
        return snake._replace(late=snake.late + 1)
    if snake.late >= LATE_LIMIT:
        return snake
    return timed(snake._replace(earned=snake.earned + SCORES[snake.ate]))


def _fruit_at(snake: Snake, cell: int) -> str:
    if cell == snake.cherry:
        return CHERRY
    return snake.treat.fruit if snake.treat and snake.treat.cell == cell else ""


def _aged(treat: Treat | None, head: int) -> Treat | None:
    if treat is None or treat.cell == head or treat.steps_left == 1:
        return None
    return Treat(treat.fruit, treat.cell, treat.steps_left - 1)


def without_reversals(heading: str, directions: str) -> str:
    """The directions that a snake would obey, each judged by the one before it."""
    kept = ""
    for direction in directions:
        if direction != OPPOSITE[kept[-1:] or heading]:
            kept += direction
    return kept
