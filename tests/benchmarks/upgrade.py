"""How long the first start takes on a released database with a million results, backup included.

On PostgreSQL: `FSYNC=on .ci/with-postgres .venv/bin/python -m tests.benchmarks.upgrade`.
"""

import asyncio
import os
import tempfile
import time
from contextlib import nullcontext

from bot.store.database import Database
from bot.store.engine.backup import copy_to_postgres
from bot.store.engine.connections import database_url
from bot.store.engine.upgrade import backup_path
from tests import postgres
from tests.bot.store.samples import run_sql
from tests.dumps.make import FOLDER

NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 10000 UNION ALL SELECT i + 1 FROM n WHERE i < 9999 + {})"
FILLING = f"""
{NUMBERS.format(100_000)} INSERT INTO players
    SELECT i, 'Player ' || i, 'en', NULL, NULL, false, false FROM n;
{NUMBERS.format(1_000_000)} INSERT INTO results SELECT
    i, 10000 + i % 100000, 'wordle', '', '2027-03-10', 0, true, 30, NULL, true, 4, 0, '', NULL, i FROM n;
{NUMBERS.format(1_000_000)} INSERT INTO totals
    SELECT 10000 + i % 100000, 0, 'wordle', 'd' || (i / 100000), 30, 1 FROM n;
"""


async def fill_server(path, server):
    import asyncpg

    await copy_to_postgres(database_url(path), database_url(server))
    connection = await asyncpg.connect(server)
    await connection.execute(FILLING)
    await connection.execute("VACUUM ANALYZE")
    await connection.close()


async def upgrade(path, server):
    run_sql(path, (FOLDER / "0001.sql").read_text(encoding="utf-8"))
    await fill_server(path, server) if server else run_sql(path, FILLING)
    start, processor = time.time(), time.process_time()
    async with Database.open(server or path) as db:
        end, backup = time.time(), backup_path(db.url, "0001").stat()
    print(
        f"{end - start:.1f} s in all, {time.process_time() - processor:.1f} s of it on this process's core: "
        f"{backup.st_mtime - start:.1f} s to write a backup of {backup.st_size / 2**20:.0f} MB, "
        f"and {end - backup.st_mtime:.1f} s to flush it and migrate"
    )


def main():
    scratch = postgres.scratch_database() if postgres.SERVER else nullcontext()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, scratch as server:
        os.environ["XDG_DATA_HOME"] = folder
        asyncio.run(upgrade(f"{folder}/old.db", server))


if __name__ == "__main__":
    main()
