"""Plain checks of the board solvers' answers, which share no code with them."""

from itertools import combinations, pairwise


def is_placement(squares, size):
    queens = [divmod(square, size) for square in squares]
    return (
        len(queens) == size
        and all(0 <= square < size * size for square in squares)
        and all(r != s and f != g and abs(r - s) != abs(f - g) for (r, f), (s, g) in combinations(queens, 2))
    )


def is_magic(grid, size):
    rows = [grid[start : start + size] for start in range(0, size * size, size)]
    diagonals = [[row[i] for i, row in enumerate(order)] for order in (rows, rows[::-1])]
    sums = {sum(line) for line in [*rows, *zip(*rows, strict=True), *diagonals]}
    return len(sums) == 1 and sorted(grid) == list(range(1, size * size + 1))


def is_jump(one, other, size):
    return abs(one // size - other // size) * abs(one % size - other % size) == 2


def is_route(squares, size):
    return all(is_jump(one, other, size) for one, other in pairwise(squares))


def is_tour(squares, size):
    return sorted(squares) == list(range(size * size)) and is_route(squares, size)
