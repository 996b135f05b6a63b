"""Scratch databases on the PostgreSQL server that PUZZLEBOT_TEST_POSTGRES names."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

SERVER = os.environ.get("PUZZLEBOT_TEST_POSTGRES")


def run_apart(work):
    """On a thread, so that a fixture can be set up whether or not a test's event loop is running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def name_of(location):
    return urlsplit(location).path[1:]


async def administer(statement):
    import asyncpg

    connection = await asyncpg.connect(SERVER)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


@contextmanager
def scratch_database(template=None):
    """The URL of a new database: empty, or a copy of the one at the URL `template`."""
    name = f"puzzlebot_test_{secrets.token_hex(8)}"
    run_apart(administer(f"CREATE DATABASE {name} TEMPLATE {name_of(template) if template else 'template0'}"))
    try:
        yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
    finally:
        run_apart(administer(f"DROP DATABASE {name} WITH (FORCE)"))
