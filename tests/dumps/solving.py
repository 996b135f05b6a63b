"""Playing stored games to their end."""

from sqlalchemy import select

from bot.chat.play.session import Session
from bot.store import games, tables
from games.squares import square_name


async def open_sessions(db):
    rows = await db.fetch(select(tables.games.c.id).where(tables.games.c.ended.is_(None)))
    return [Session(await games.get(db, row.id)) for row in rows]


def next_move(session):
    """What someone who knew the answer would type. The snake just runs into a wall."""
    state = session.state
    match session.game.kind:
        case "wordle" | "hangman":
            return state.setup.secret
        case "hunt":
            return " ".join(state.missing)
        case "quiz":
            return state.question.word
        case "guessme":
            return "skip" if state.stumped else "no"
        case "snake":
            return state.heading
        case "sudoku":
            blanks = [cell for cell, digit in enumerate(state.position.grid) if not digit][:9]
            return " ".join(
                f"r{cell // 9 + 1}c{cell % 9 + 1}={state.setup.solution[cell]}" for cell in blanks
            )
        case "queens":
            return square_name(min(set(state.setup.solution) - set(state.queens)), state.size)
        case "magic":
            square = state.grid.index(0)
            return f"{square_name(square, state.size)}={state.setup.solution[square]}"
        case "tour" | "knight" if tuple(state.path) != tuple(state.setup.solution[: len(state.path)]):
            return "/hint"  # an earlier one took another way
        case "tour" | "knight":
            ahead = state.setup.solution[len(state.path) :]
            return " ".join(square_name(square, state.setup.size) for square in ahead)
    raise AssertionError(f"teach this test to play {session.game.kind}")
