"""How a list's class did in its games. The queries read one index, `ix_results_class`, in its own order."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, case, cast, func, select, text, true, union

from bot.store import tables
from bot.store.database import Database
from bot.store.lists import classes
from bot.store.lists.classes import DISMISSED, Pupils
from bot.store.lists.wordlists import WordList
from bot.store.tables import dropped_words, players, pupils, results

MAX_ROWS = 5000
MAX_WORDS = 10_000  # different words in a report; twice as many must fit in one statement's parameters

_UNAIDED = (results.c.hints == 0) & (func.coalesce(results.c.wrong_words, 0) == 0)


class Attempt(NamedTuple):
    word: str
    solved: bool
    finished: float
    unaided: bool = True  # with no hint and no wrong whole word


class Member(NamedTuple):
    id: int
    name: str
    hidden: bool
    games: int
    solved: int
    hints: int
    points: int
    covered: int  # different words that they solved
    at_once: int  # of those, unaided in their first game
    seen: float
    dealt: bool  # whether they did more than open a link


class Solver(NamedTuple):
    id: int
    name: str
    hidden: bool
    covered: int
    hints: int


class Word(NamedTuple):
    word: str
    games: int
    missed: int  # games that were lost, or took a hint or a wrong word


class Scope(NamedTuple):
    """Which of a list's games count."""

    word_list: WordList
    since: float = 0
    dropped: Collection[str] = ()


def _solved(shared: bool) -> ColumnElement[bool]:
    """Whether anyone won this result's game.

    On a shared board only the finder wins, but the others have not missed the word.
    """
    other = results.alias()
    winners = select(func.count()).where(other.c.game == results.c.game, other.c.won).scalar_subquery()
    return case((results.c.won, true()), else_=winners > 0) if shared else results.c.won


def _on(list_id: int) -> ColumnElement[bool]:
    return (results.c.word_list == list_id) & text("word_list IS NOT NULL")


def class_of(found: WordList) -> Pupils:
    """Who counts in the list's report.

    That is whoever came by its link or a class's, and for a group's list also anyone else who played it.
    """
    known = pupils.alias()
    of_list = select(known.c.player).where(known.c.word_list == found.id)
    taking = classes.taking(found.id)
    if not found.group:
        return lambda player: player.in_(union(of_list.where(known.c.joined > DISMISSED), taking))
    in_group = select(tables.members.c.player).where(tables.members.c.chat == found.chat)
    dismissed = of_list.where(known.c.joined == DISMISSED, known.c.player.not_in(union(in_group, taking)))
    return lambda player: player.not_in(dismissed)


def _counts(scope: Scope) -> ColumnElement[bool]:
    found = scope.word_list
    kept = results.c.word.not_in(scope.dropped) if scope.dropped else true()
    return _on(found.id) & kept & class_of(found)(results.c.player)


async def of_player(db: Database, list_id: int, player: int) -> list[Attempt]:
    """The player's finished games on this list, oldest first."""
    query = select(results.c.word, _solved(shared=True), results.c.finished, _UNAIDED)
    query = query.where(results.c.player == player, _on(list_id))
    return [Attempt._make(row) for row in await db.fetch(query.order_by(results.c.finished, results.c.game))]


async def is_large(db: Database, lists: Collection[int], most: int) -> bool:
    """Whether any of the lists has more than `most` pupils."""
    sizes = select(pupils.c.word_list).where(pupils.c.word_list.in_(lists)).group_by(pupils.c.word_list)
    return bool(await db.fetch(sizes.having(func.count() > most)))


async def dropped(db: Database, list_id: int) -> list[str]:
    """The words that were played and then dropped. Some may be back in the list."""
    query = select(dropped_words.c.word).where(dropped_words.c.word_list == list_id)
    if not await db.fetch(query.limit(1)):
        return []
    query = query.where(dropped_words.c.word.in_(select(results.c.word).where(_on(list_id))))
    return [row.word for row in await db.fetch(query.limit(MAX_ROWS))]


async def played(db: Database, list_id: int) -> list[str]:
    query = select(results.c.word).where(_on(list_id)).distinct()
    return [row.word for row in await db.fetch(query.limit(MAX_WORDS))]


async def words(db: Database, scope: Scope) -> list[Word]:
    """The words that were played, the most missed first."""
    row, shared = results.c, bool(scope.word_list.group)
    failed = case((~(_solved(shared) & _UNAIDED), row.game))
    games = func.count(row.game.distinct() if shared else row.game).label("games")
    missed = func.count(failed.distinct() if shared else failed).label("missed")
    query = select(row.word, games, missed).where(_counts(scope), row.finished >= scope.since, row.word != "")
    query = query.group_by(row.word).order_by(missed.desc(), games, row.word)
    return [Word._make(row) for row in await db.fetch(query.limit(MAX_WORDS))]


def _sums(scope: Scope, current: Collection[str]) -> Select[*tuple[object, ...]]:
    """By player. A game before the period still keeps a later one from being a first try."""
    row, other, solved = results.c, results.alias().c, _solved(bool(scope.word_list.group))
    same_word = (other[name] == row[name] for name in ("word_list", "player", "word"))
    first = select(func.min(other.finished)).where(*same_word).scalar_subquery()
    is_covered = solved & row.word.in_(current)
    sums = select(
        row.player,
        func.count().label("games"),
        func.count(case((solved, 1))).label("solved"),
        func.sum(row.hints).label("hints"),
        func.sum(row.points).label("points"),
        func.count(case((is_covered, row.word)).distinct()).label("covered"),
        func.count(case((_UNAIDED & is_covered & (row.finished == first), 1))).label("at_once"),
        func.max(row.finished).label("finished"),
    )
    return sums.where(_counts(scope), row.finished >= scope.since).group_by(row.player)


async def members(db: Database, scope: Scope, current: Collection[str]) -> list[Member]:
    """The whole class, those who covered most of the `current` words first."""
    found, known, member = scope.word_list, pupils.c, tables.class_members.c
    sums = _sums(scope, current).cte()
    enrolled = select(pupils).where(known.word_list == found.id, class_of(found)(known.player)).cte()
    joining = classes.taking(found.id).add_columns(func.max(member.joined).label("joined"))
    by_class = joining.group_by(member.player).cte()
    everyone = union(*(select(part.c.player) for part in (sums, enrolled, by_class))).subquery()
    joined = everyone.join(players, players.c.id == everyone.c.player)
    for part in (sums, enrolled, by_class):
        joined = joined.outerjoin(part, part.c.player == players.c.id)
    names = ("games", "solved", "hints", "points", "covered", "at_once")
    totals = {name: cast(func.coalesce(sums.c[name], 0), Integer).label(name) for name in names}
    visited = func.coalesce(enrolled.c.seen, sums.c.finished, by_class.c.joined)
    seen = case((sums.c.finished > visited, sums.c.finished), else_=visited)
    dealt = (enrolled.c.seen > func.coalesce(enrolled.c.joined, 0)) & enrolled.c.studied.is_(None)
    query = select(*players.c["id", "name", "hidden"], *totals.values(), seen, dealt.is_(true()))
    query = query.select_from(joined).order_by(
        *(totals[name].desc() for name in ("covered", "at_once", "solved")), players.c.name, players.c.id
    )
    return [Member._make(row) for row in await db.fetch(query.limit(MAX_ROWS))]


async def solvers(db: Database, found: WordList, who: Pupils, current: Collection[str]) -> list[Solver]:
    """Those who have solved any of the `current` words, the most first."""
    row = results.c
    # Inside the count, the database tests each row's word, and does not look up every word for every pupil.
    covered = func.count(case((_solved(bool(found.group)) & row.word.in_(current), row.word)).distinct())
    hints = cast(func.sum(row.hints), Integer).label("hints")
    query = select(row.player, covered.label("covered"), hints).where(_on(found.id), who(row.player))
    sums = query.group_by(row.player).subquery()
    named = select(*players.c["id", "name", "hidden"], sums.c.covered, sums.c.hints).join(
        sums, sums.c.player == players.c.id
    )
    named = named.where(sums.c.covered > 0).order_by(sums.c.covered.desc(), players.c.name, players.c.id)
    return [Solver._make(each) for each in await db.fetch(named.limit(MAX_ROWS))]


async def tries(db: Database, scope: Scope, at: Collection[str]) -> dict[tuple[int, str], int | str]:
    """For each player who has tried one of these words: the try that solved it, or ✗ if none has.

    The number has a * if that try took a hint or a wrong word. Tries before the period are counted too.
    """
    row, found = results.c, dict[tuple[int, str], int | str]()
    nth = func.row_number().over(partition_by=(row.player, row.word), order_by=(row.finished, row.game))
    solved = _solved(bool(scope.word_list.group))
    # A try is ranked as twice its number, and one more if it was aided, so that one minimum finds both.
    rank = case((solved, nth * 2 + case((_UNAIDED, 0), else_=1)))
    query = select(row.player, row.word, row.finished, rank.label("rank"))
    game = query.where(_counts(scope), row.word.in_(at)).subquery().c
    query = select(game.player, game.word, func.min(game.rank)).where(game.finished >= scope.since)
    for player, word, best in await db.fetch(query.group_by(game.player, game.word)):
        found[player, word] = "✗" if best is None else f"{best // 2}*" if best % 2 else best // 2
    return found
