"""Moving everything of a group to the supergroup that it became.

Telegram tells of this in both chats, in no fixed order, and members may have played in the new one
by then. So the move merges, and doing it twice changes nothing.
"""

from functools import partial

from sqlalchemy import Table, Text, case, cast, delete, exists, func, literal_column, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import tables
from bot.store.changes import Changes, inserter
from bot.store.ids import shard_of
from bot.store.results import COUNT


def move_group(changes: Changes, old: int, new: int, high_score_boards: frozenset[str]) -> None:
    games, results, audit = tables.games, tables.results, tables.audit
    versions = tables.word_versions
    changes.run(partial(_move_settings, old, new), partial(_move_totals, old, new, high_score_boards))
    _rename_clashing_lists(changes, old, new)
    # A member of both keeps the earlier row, which says when they joined.
    earlier = tables.members.alias()
    in_both = tables.members.c.player.in_(select(earlier.c.player).where(earlier.c.chat == old))
    changes.run(delete(tables.members).where(tables.members.c.chat == new, in_both))
    for table, column, rest_of_key in (
        (tables.members, "chat", ("player",)),
        (tables.absences, "chat", ("player",)),
        (tables.season_starts, "chat", ("player",)),
        (tables.champions, "chat", ("day", "season", "place")),
        (tables.timers, "chat", ("name",)),
        (tables.cards, "chat", ("name",)),
        (tables.decks, "owner", ("name",)),
        (tables.word_lists, "chat", ("name",)),
        (tables.blocked_words, "chat", ("list_name", "word")),
    ):
        _move_rows(changes, table, column, rest_of_key, old, new)
    owner = case((games.c.owner == old, new), else_=games.c.owner)
    # The second condition lets the partial index be used.
    in_old = (games.c.chat == old) & (games.c.chat < literal_column("0"))
    twin = games.alias()
    taken = exists().where(
        twin.c.chat == new,
        twin.c.owner == owner,
        twin.c.ended.is_(None),
        *(twin.c[name] == games.c[name] for name in ("topic", "kind", "slot")),
    )
    changes.run(
        # A game whose slot is taken in the new chat stays open beside the newer one.
        update(games)
        .where(in_old, games.c.ended.is_(None), taken)
        .values(slot="moved:" + cast(games.c.id, Text)),
        update(games).where(in_old).values(chat=new, owner=owner, revision=games.c.revision + 1),
        update(results).where(results.c.chat == old, text("chat <> 0")).values(chat=new),
        update(versions).where(versions.c.chat == old).values(chat=new),
        update(audit).where(audit.c.chat == old).values(chat=new),
        update(tables.timers).where(tables.timers.c.chat == new).values(shard=shard_of(new)),
        delete(tables.shown).where(tables.shown.c.chat == old),
    )


def _rename_clashing_lists(changes: Changes, old: int, new: int) -> None:
    lists, twin = tables.word_lists, tables.word_lists.alias()
    taken = exists().where(twin.c.chat == new, twin.c.name == lists.c.name)
    changes.run(update(lists).where(lists.c.chat == old, taken).values(name=lists.c.name + "-old"))


def _move_rows(changes: Changes, table: Table, column: str, key: tuple[str, ...], old: int, new: int) -> None:
    twin = table.alias()
    taken = exists().where(twin.c[column] == new, *(twin.c[name] == table.c[name] for name in key))
    changes.run(
        update(table).where(table.c[column] == old, ~taken).values({column: new}),
        delete(table).where(table.c[column] == old),
    )


async def _move_settings(old: int, new: int, connection: AsyncConnection) -> None:
    groups = tables.groups
    before = (await connection.execute(select(groups).where(groups.c.id == old))).first()
    if before is None or before.moved_to is not None:
        return
    settings = {name: value for name, value in before._asdict().items() if name not in ("id", "title")}
    statement = inserter(connection)(groups).values(id=new, title=before.title, **settings)
    merged = {name: func.coalesce(groups.c[name], statement.excluded[name]) for name in settings}
    await connection.execute(statement.on_conflict_do_update(index_elements=[groups.c.id], set_=merged))
    await connection.execute(update(groups).where(groups.c.id == old).values(moved_to=new))


async def _move_totals(
    old: int, new: int, high_score_boards: frozenset[str], connection: AsyncConnection
) -> None:
    totals = tables.totals
    rows = (await connection.execute(delete(totals).where(totals.c.chat == old).returning(totals))).all()
    for best, bulk in COUNT.items():
        moved = [{**row._asdict(), "chat": new} for row in rows if (row.board in high_score_boards) == best]
        if moved:
            await connection.execute(bulk.statement(connection), moved)
