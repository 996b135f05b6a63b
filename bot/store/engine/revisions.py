"""Which schema a database has, and Alembic's steps from one to the next."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.store.errors import StoreError

_MIGRATION_LOCK = 0x70757A7A
# Other programs use Alembic too, so its table alone does not prove that the database is ours.
_IN_EVERY_SCHEMA = {"alembic_version", "secrets", "inbox", "games"}


def migrations_folder() -> Path:
    """The migrations are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "migrations" if (package / "migrations").is_dir() else package.parent / "migrations"


def known() -> list[str]:
    """The revisions, oldest first.

    They are read from file names, so an ordinary start need not import Alembic.
    """
    return sorted(file.name.split("_")[0] for file in (migrations_folder() / "versions").glob("[0-9]*.py"))


def latest() -> str:
    return known()[-1]


def revision_of(connection: Connection) -> str | None:
    """The database's schema revision, or None if it is empty.

    Another program's database, or a newer release's, is refused.
    """
    names = set(inspect(connection).get_table_names())
    if not names:
        return None
    revision: str | None = None
    if names >= _IN_EVERY_SCHEMA:
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is None:
        raise StoreError("it holds another program's tables; give puzzlebot a database of its own")
    if revision not in known():
        raise StoreError(f"it is from a newer release (schema {revision!r:.40}); upgrade puzzlebot")
    return revision


def lock(connection: Connection) -> None:
    """Keep other processes from migrating until this transaction ends, as SQLite's write lock does."""
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))


def migrate(connection: Connection, revision: str) -> None:
    """All steps share the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, revision)
