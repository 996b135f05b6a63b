"""What /study keeps: each player's open round, how well they know each word, and their wrong answers."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Executable, case, delete, func, select

from bot.store.changes import Bulk, Changes, Inserter, upsert
from bot.store.database import Database, Lookup
from bot.store.lists.classes import Pupil, Pupils
from bot.store.tables import pupils, studied_entries, studied_words, study_rounds, wrong_answers
from games.study import Memory
from games.words.alphabet import lower_case

WordKey = tuple[int, int]  # a list's id, and the key of an entry in it


class OpenRound(NamedTuple):
    player: int
    id: int
    word_list: int | None  # the one list that was asked for, if any
    body: str
    touched: float


class Standing(NamedTuple):
    player: int
    studied: float  # their last answer
    begun: int  # words
    known: int


class Missed(NamedTuple):
    word: int
    pupils: int
    times: int


def _counting(insert: Inserter) -> Executable:
    statement = insert(wrong_answers)
    fresh = {"times": wrong_answers.c.times + 1, "given": statement.excluded.given}
    return statement.on_conflict_do_update(index_elements=list(wrong_answers.primary_key), set_=fresh)


def _adding_up(insert: Inserter) -> Executable:
    statement = insert(pupils)
    new = statement.excluded
    sums = {name: func.coalesce(pupils.c[name], 0) + new[name] for name in ("begun", "known")}
    return statement.on_conflict_do_update(
        index_elements=list(pupils.primary_key), set_={"studied": new.studied, **sums}
    )


_ROUND = Lookup(select(*(study_rounds.c[name] for name in OpenRound._fields)), study_rounds.c.player)
_MEMORIES = select(*(studied_words.c[name] for name in ("word_list", "word", *Memory._fields)))
_SAVE_ROUND = upsert(study_rounds, "id", "word_list", "body", "touched")
_SAVE_MEMORY = upsert(studied_words, *Memory._fields)
_STUDIED = Bulk(_adding_up)
_ENTRY = Bulk(lambda insert: insert(studied_entries).on_conflict_do_nothing())
_WRONG = Bulk(_counting)


async def open_round(db: Database, player: int) -> OpenRound | None:
    rows = await db.look_up(_ROUND, player)
    return OpenRound._make(rows[0]) if rows else None


def save_round(changes: Changes, stored: OpenRound) -> None:
    changes.add(_SAVE_ROUND, stored._asdict())


def close_round(changes: Changes, player: int) -> None:
    changes.run(delete(study_rounds).where(study_rounds.c.player == player))


async def memories(db: Database, player: int, lists: Collection[int]) -> dict[WordKey, Memory]:
    query = _MEMORIES.where(studied_words.c.player == player, studied_words.c.word_list.in_(lists))
    return {(row[0], row[1]): Memory._make(row[2:]) for row in await db.fetch(query)}


async def memory(db: Database, player: int, word: WordKey) -> Memory | None:
    rows = await db.fetch(_MEMORIES.filter_by(player=player, word_list=word[0], word=word[1]))
    return Memory._make(rows[0][2:]) if rows else None


def save_memory(
    changes: Changes, player: int, word: WordKey, old: Memory | None, new: Memory, now: float
) -> None:
    changes.add(_SAVE_MEMORY, {"player": player, "word_list": word[0], "word": word[1], **new._asdict()})
    begun, known = int(old is None), new.known - bool(old and old.known)
    changes.add(_STUDIED, Pupil(word[0], player, None, now, studied=now, begun=begun, known=known)._asdict())
    if old is None:
        changes.add(_ENTRY, {"word_list": word[0], "word": word[1]})


def save_wrong_answer(
    changes: Changes, player: int, word: WordKey, written: str, now: float, language: str = ""
) -> None:
    answer = lower_case(written, language).rstrip(" .") or written  # phones add a capital and a full stop
    row = {"word_list": word[0], "word": word[1], "player": player, "answer": answer, "written": written}
    changes.add(_WRONG, {**row, "times": 1, "given": now})


async def standings(db: Database, list_id: int, who: Pupils, current: Collection[int]) -> list[Standing]:
    """For each pupil who has studied the list: their counts among its `current` words.

    Their stored counts include words that have left it. Either those or the others are counted here,
    whichever are fewer.
    """
    students = select(*(pupils.c[name] for name in Standing._fields))
    students = students.where(
        pupils.c.word_list == list_id, pupils.c.studied.is_not(None), who(pupils.c.player)
    )
    found = [Standing._make(each) for each in await db.fetch(students)]
    ever = {each.word for each in await db.fetch(select(studied_entries).filter_by(word_list=list_id))}
    gone, kept = ever.difference(current), ever.intersection(current)
    if not gone:
        return found
    row, counted = studied_words.c, min(gone, kept, key=len)
    query = select(row.player, func.count(), func.count(case((row.known, 1)))).where(
        row.player.in_(students.with_only_columns(pupils.c.player)),
        row.word_list == list_id,
        row.word.in_(sorted(counted)),
    )
    counts = {player: rest for player, *rest in await db.fetch(query.group_by(row.player))}
    for index, each in enumerate(found):
        begun, known = counts.get(each.player, (0, 0))
        if counted is gone:
            begun, known = each.begun - begun, each.known - known
        found[index] = each._replace(begun=begun, known=known)
    return found


async def missed(db: Database, list_id: int, who: Pupils, since: float) -> list[Missed]:
    row = wrong_answers.c
    # With `+ 0` the database reads the list's rows in their order, and does not go by its index of players.
    query = select(row.word, func.count(row.player.distinct()), func.sum(row.times))
    query = query.where(row.word_list == list_id, row.given >= since, who(row.player + 0))
    return [Missed._make(each) for each in await db.fetch(query.group_by(row.word))]


async def commonest_answers(
    db: Database, list_id: int, who: Pupils, since: float, words: Collection[int], most: int
) -> dict[int, list[tuple[str, int]]]:
    """For each word, the `most` wrong answers that the most pupils gave, with how many did."""
    row, givers = wrong_answers.c, func.count()
    place = func.row_number().over(
        partition_by=row.word, order_by=(givers.desc(), func.sum(row.times).desc(), row.answer)
    )
    query = select(
        row.word, func.min(row.written).label("answer"), givers.label("pupils"), place.label("place")
    )
    query = query.where(row.word_list == list_id, row.word.in_(words), row.answer != "", row.given >= since)
    ranked = query.where(who(row.player + 0)).group_by(row.word, row.answer).subquery()
    found = defaultdict(list)
    for each in await db.fetch(select(ranked).where(ranked.c.place <= most).order_by(ranked.c.place)):
        found[each.word].append((each.answer, each.pupils))
    return dict(found)
