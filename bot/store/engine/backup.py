"""Backups, which are SQLite files whatever the database is, and putting one back."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from sqlalchemy import URL, Connection

from bot.store.engine import files
from bot.store.engine.connections import sqlite_path
from bot.store.engine.copying import copy_tables, revision_to_copy
from bot.store.engine.snapshots import read_snapshot
from bot.store.errors import StoreError, translated


async def back_up(url: URL, target: Path, replace: bool = False) -> None:
    target = _checked(target, sqlite_path(url), replace)
    with files.draft_of(target) as draft:
        await _write(url, draft)
        _checked(target, sqlite_path(url), replace)  # writing may have taken minutes
        files.publish(draft, target)


def _checked(target: Path, live: Path | None, replace: bool) -> Path:
    try:
        real = target.resolve()
        exists = real.exists()
        is_live = live is not None and (
            real in files.with_companions(live.resolve())
            or (exists and live.exists() and real.samefile(live))
        )
    except (OSError, RuntimeError) as error:  # the latter is a loop of links
        raise StoreError(f"cannot write {target}: {getattr(error, 'strerror', error)}") from None
    if is_live:
        raise StoreError(f"{target} belongs to the live database; name another file")
    if exists:
        if not real.is_file():
            raise StoreError(f"{target} is not a file; name one, such as backup.db")
        if not replace:
            raise StoreError(f"{target} exists; name another file, or add --force to replace it")
        files.refuse_if_open(real)
    return real


async def _write(url: URL, draft: Path) -> None:
    if path := sqlite_path(url):
        with translated(), files.reading(path) as source:
            revision_to_copy(source)
            # One snapshot, without the free pages in which erased rows may linger.
            source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
    else:
        await read_snapshot(url, partial(_copy_into, draft))


def _copy_into(draft: Path, source: Connection) -> None:
    with files.connected(draft, "rw") as target:
        target.exec_driver_sql("BEGIN")
        copy_tables(source, target, revision_to_copy(source))
        target.commit()


async def restore(saved: Path, url: URL) -> Path | None:
    """Make a copy of the backup the live database. Gives the new name of the file that it replaces.

    After an error the live database is as it was. In the error's text, "it" is the backup.
    """
    live = _place_for(saved, url)
    _verify(saved)
    files.create(live, folder_only=True)
    with files.draft_of(live) as draft:
        await _write(url.set(database=str(saved)), draft)
        files.refuse_if_open(live)
        with _set_aside(live) as aside:
            files.publish(draft, live)
    return aside


def _place_for(saved: Path, url: URL) -> Path:
    live = sqlite_path(url)
    if live is None:
        raise StoreError("to restore into PostgreSQL, run `puzzlebot copy --database BACKUP URL`")
    with translated():
        live = live.resolve()
        if live.exists() and not live.is_file():
            raise StoreError(f"{live} is not a file")
        if live.exists() and saved.exists() and live.samefile(saved):
            raise StoreError("it is the live database itself")
    return live


def _verify(saved: Path) -> None:
    """Copying alone would carry a damaged index over."""
    try:
        with translated(), files.reading(saved) as source:
            revision_to_copy(source)
            sound = source.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one() == "ok"
    except StoreError as error:
        if "malformed" not in str(error):  # SQLite's word for every kind of damage
            raise StoreError(
                re.sub(f"^{re.escape(str(saved))} (?=is not|does not)", "it ", str(error))
            ) from None
        sound = False
    if not sound:
        raise StoreError("it is damaged")


@contextmanager
def _set_aside(live: Path) -> Iterator[Path | None]:
    """The journal goes with its file: left behind, it would be replayed into the restored one."""
    if not live.exists():
        yield None
        return
    names = (live.with_name(f"{live.stem}.replaced-{number}{live.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with ExitStack() as undo:
        for old, new in zip(files.with_companions(live), files.with_companions(aside), strict=True):
            if old.exists():
                old.replace(new)
                undo.callback(new.replace, old)
        yield aside
        undo.pop_all()
