"""How a list's class did on it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Subquery, and_, case, exists, func, or_, select, text

from bot.store import tables
from bot.store.database import Database
from bot.store.lists.classes import DISMISSED
from bot.store.lists.wordlists import WordList
from bot.store.tables import dropped_words, players, pupils, results

MAX_ROWS = 5000
MAX_WORDS = 10_000  # different words in a report; twice as many must fit in one statement's parameters


class Attempt(NamedTuple):
    word: str
    solved: bool
    finished: float


class Member(NamedTuple):
    id: int
    name: str
    hidden: bool
    games: int
    solved: int
    hints: int
    points: int
    covered: int  # different words that they solved
    at_once: int  # of those, at the first try
    seen: float


class Word(NamedTuple):
    word: str
    games: int
    missed: int


class Scope(NamedTuple):
    """Which of a list's games count."""

    word_list: WordList
    since: float = 0
    dropped: Collection[str] = ()


def _solved() -> ColumnElement[bool]:
    """Whether anyone won this result's game.

    On a shared board only the finder wins, but the others have not missed the word.
    """
    other = results.alias()
    return exists().where(other.c.game == results.c.game, other.c.won)


def _on(list_id: int) -> ColumnElement[bool]:
    return (results.c.word_list == list_id) & text("word_list IS NOT NULL")


def _in_class(found: WordList, player: Column[int]) -> ColumnElement[bool]:
    """Whether the player counts in the list's report.

    The class of a list that is no group's is only those who came by its link.
    """
    known = pupils.alias()
    of_list = select(known.c.player).where(known.c.word_list == found.id)
    if not found.group:
        return player.in_(of_list.where(known.c.joined > DISMISSED))
    in_group = select(tables.members.c.player).where(tables.members.c.chat == found.chat)
    return player.not_in(of_list.where(known.c.joined == DISMISSED, known.c.player.not_in(in_group)))


def _games(scope: Scope) -> Subquery:
    """The games that count, each numbered as the player's nth try at its word.

    Tries before the period are counted too.
    """
    found, row = scope.word_list, results.c
    nth = func.row_number().over(partition_by=(row.player, row.word), order_by=(row.finished, row.game))
    columns = row["game", "player", "word", "hints", "points", "finished"]
    query = select(*columns, _solved().label("solved"), nth.label("nth"))
    query = query.where(_on(found.id), row.word.not_in(scope.dropped), _in_class(found, row.player))
    numbered = query.subquery()
    return select(numbered).where(numbered.c.finished >= scope.since).subquery()


async def of_player(db: Database, list_id: int, player: int) -> list[Attempt]:
    """The player's finished games on this list, oldest first."""
    query = select(results.c.word, _solved(), results.c.finished)
    query = query.where(results.c.player == player, results.c.word_list == list_id)
    return [Attempt._make(row) for row in await db.fetch(query.order_by(results.c.finished, results.c.game))]


async def dropped(db: Database, list_id: int) -> list[str]:
    """The words that were played and then dropped. Some may be back in the list."""
    played = select(results.c.word).where(_on(list_id))
    query = select(dropped_words.c.word).where(dropped_words.c.word_list == list_id)
    return [row.word for row in await db.fetch(query.where(dropped_words.c.word.in_(played)).limit(MAX_ROWS))]


async def words(db: Database, scope: Scope) -> list[Word]:
    """The words that were played, the most missed first."""
    game = _games(scope).c
    games = func.count(game.game.distinct()).label("games")
    missed = func.count(case((~game.solved, game.game)).distinct()).label("missed")
    query = select(game.word, games, missed).where(game.word != "")
    query = query.group_by(game.word).order_by(missed.desc(), games, game.word)
    return [Word._make(row) for row in await db.fetch(query.limit(MAX_WORDS))]


async def members(db: Database, scope: Scope, current: Collection[str]) -> list[Member]:
    """The whole class, those who covered most of the `current` words first."""
    game = _games(scope).c
    counted = case((and_(game.solved, game.word.in_(current)), game.word))
    sums = select(
        game.player,
        func.count().label("games"),
        func.count(case((game.solved, 1))).label("solved"),
        func.sum(game.hints).label("hints"),
        func.sum(game.points).label("points"),
        func.count(counted.distinct()).label("covered"),
        func.count(case((game.nth == 1, counted))).label("at_once"),
        func.max(game.finished).label("finished"),
    )
    played = sums.group_by(game.player).cte()
    known = select(pupils.c.player, pupils.c.seen).where(pupils.c.word_list == scope.word_list.id)
    enrolled = known.where(_in_class(scope.word_list, pupils.c.player)).cte()
    names = ("games", "solved", "hints", "points", "covered", "at_once")
    totals = {name: func.coalesce(played.c[name], 0).label(name) for name in names}
    later = or_(played.c.finished.is_(None), enrolled.c.seen > played.c.finished)
    seen = case((later, enrolled.c.seen), else_=played.c.finished)
    everyone = select(played.c.player).union(select(enrolled.c.player)).subquery()
    joined = everyone.join(players, players.c.id == everyone.c.player)
    for part in (played, enrolled):
        joined = joined.outerjoin(part, part.c.player == players.c.id)
    query = select(*players.c["id", "name", "hidden"], *totals.values(), seen).select_from(joined)
    query = query.order_by(
        *(totals[name].desc() for name in ("covered", "at_once", "solved")), players.c.name, players.c.id
    )
    return [Member._make(row) for row in await db.fetch(query.limit(MAX_ROWS))]


async def tries(db: Database, scope: Scope, at: Collection[str]) -> dict[tuple[int, str], int | None]:
    """For each player who has tried one of these words: the try that solved it, or None if none has."""
    game = _games(scope).c
    query = select(game.player, game.word, func.min(case((game.solved, game.nth))))
    query = query.where(game.word.in_(at)).group_by(game.player, game.word)
    return {(player, word): nth for player, word, nth in await db.fetch(query)}
