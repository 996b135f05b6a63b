"""Bringing a database to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.errors import StoreError

_MIGRATION_LOCK = 0x70757A7A


def migrations_folder() -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "migrations" if (package / "migrations").is_dir() else package.parent / "migrations"


def revisions() -> list[str]:
    """Oldest first. File names start with the revision, so an ordinary start need not import Alembic."""
    return sorted(file.name.split("_")[0] for file in (migrations_folder() / "versions").glob("[0-9]*.py"))


def current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


async def upgrade(engine: AsyncEngine) -> None:
    async with engine.begin() as connection:
        if connection.dialect.name == "postgresql":  # several processes may start at once
            await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        current = await connection.run_sync(current_revision)
        if current == revisions()[-1]:
            return
        if current is not None and current not in revisions():
            raise StoreError(f"the database is from a newer release (schema {current}): upgrade puzzlebot")
        await connection.run_sync(_migrate)


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, "head")
