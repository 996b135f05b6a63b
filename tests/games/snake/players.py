"""Ways to play snake, for measuring what each earns."""

from random import Random

from games.game import Move
from games.snake.directions import OPPOSITE, STEPS
from games.snake.game import SIZE, SnakeGame, SnakeSetup
from games.snake.rules import step
from games.words.lexicon import NO_WORDS


def along_the_circuit(cell):
    """Up the first column, then to and fro across the others."""
    row, column = divmod(cell, SIZE)
    if column == 0:
        return "u" if row else "r"
    if row % 2 == 0:
        return "r" if column < SIZE - 1 else "d"
    return "l" if column > 1 or row == SIZE - 1 else "d"


def blind(snake, rng):
    return along_the_circuit(snake.body[0])


def reach(snake):
    """Steps from the head to each cell, round the body as it lies."""
    found, walls = {snake.body[0]: 0}, set(snake.body[:-1])
    for cell in (queue := [snake.body[0]]):
        for down, right in STEPS.values():
            row, column = cell // SIZE + down, cell % SIZE + right
            onward = row * SIZE + column
            if 0 <= row < SIZE and 0 <= column < SIZE and onward not in found and onward not in walls:
                found[onward] = found[cell] + 1
                queue.append(onward)
    return found


def seeing(snake, rng, slips=0.0):
    """The shortest way to a fruit that keeps the tail in reach, or by a slip any step that does."""
    target = snake.treat.cell if snake.treat else snake.cherry
    slipped = rng.random() < slips

    def cost(direction):
        after = step(snake, direction)
        steps = reach(after)
        trapped = after.body[-1] not in steps
        return bool(after.crash), trapped, 0 if slipped else steps.get(target, SIZE**2), rng.random()

    return min((direction for direction in STEPS if direction != OPPOSITE[snake.heading]), key=cost)


def sloppy(snake, rng):
    return seeing(snake, rng, slips=0.2)


def play(player, seed, until=None):
    """The snake at the end of its game, or once it has scored `until`."""
    game, rng = SnakeGame(), Random(seed)
    snake = game.start(SnakeSetup())
    while not snake.ended and snake.steps < 5000 and (until is None or snake.score < until):
        snake = game.apply(snake, game.respond(snake, rng, NO_WORDS) or Move("step", player(snake, rng)))
    return snake
