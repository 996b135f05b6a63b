"""Groups' leagues, games' deadlines, classes and study. It only adds."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("chat_groups", sa.Column("listens", sa.Boolean(), nullable=True))
    op.add_column("chat_groups", sa.Column("told_of_privacy", sa.Boolean(), nullable=True))
    op.create_index(
        "ix_timers_deadlines",
        "timers",
        ["due"],
        unique=False,
        sqlite_where=sa.text("name LIKE 'game:%'"),
        postgresql_where=sa.text("name LIKE 'game:%'"),
    )
