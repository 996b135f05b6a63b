"""Grids that several sudoku tests share, and a way to disguise them."""

from games.sudoku.position import from_line

PUZZLE_LINE = ".......8.6...57.1.3.246.7...6....1..75..1..68..1....4...5.918.7.3.74...9.7......."
SOLUTION_LINE = "547129386689357214312468795864935172753214968291876543425691837138742659976583421"
TWO_SOLUTIONS_LINE = "54.12.38668.35.214312468795864935172753214968291876543425691837138742659976583421"
NO_SOLUTION_LINE = "9" + PUZZLE_LINE[1:]
PUZZLE = from_line(PUZZLE_LINE)
SOLUTION = from_line(SOLUTION_LINE)


def shuffled(grid, rng):
    """The same puzzle with its bands, lines and digits reordered, and perhaps transposed."""

    def order():
        return [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]

    rows, columns, labels = order(), order(), [0, *rng.sample(range(1, 10), 9)]
    down, across = rng.choice([(9, 1), (1, 9)])
    return tuple(labels[grid[down * row + across * column]] for row in rows for column in columns)
