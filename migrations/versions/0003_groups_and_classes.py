"""Groups' leagues, games' deadlines, classes and study. It only adds."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "absences",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("joined", sa.Double(), nullable=True),
        sa.Column("dropped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "player", name=op.f("pk_absences")),
    )
    op.create_index(op.f("ix_absences_player"), "absences", ["player"], unique=False)
    op.create_table(
        "champions",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("season", sa.Double(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("player", Id, nullable=True),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("settled", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "day", "season", "place", name=op.f("pk_champions")),
    )
    op.create_index(op.f("ix_champions_player"), "champions", ["player"], unique=False)
    op.create_table(
        "season_starts",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("season", sa.Double(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "player", name=op.f("pk_season_starts")),
    )
    op.create_index(op.f("ix_season_starts_player"), "season_starts", ["player"], unique=False)
    op.add_column("chat_groups", sa.Column("listens", sa.Boolean(), nullable=True))
    op.add_column("chat_groups", sa.Column("told_of_privacy", sa.Boolean(), nullable=True))
    op.add_column("chat_groups", sa.Column("card", sa.Text(), nullable=True))
    op.add_column("chat_groups", sa.Column("card_since", sa.Double(), nullable=True))
    op.add_column("chat_groups", sa.Column("timed_topic", Id, nullable=True))
    op.add_column("chat_groups", sa.Column("timed_language", sa.Text(), nullable=True))
    op.add_column("chat_groups", sa.Column("streak_day", sa.Text(), nullable=True))
    op.add_column("chat_groups", sa.Column("streak", sa.Integer(), nullable=True))
    op.add_column("inbox", sa.Column("resumed", sa.Integer(), nullable=True))
    op.add_column("members", sa.Column("confirmed", sa.Double(), nullable=True))
    op.add_column("members", sa.Column("joined", sa.Double(), nullable=True))
    op.add_column("players", sa.Column("setting", sa.Text(), nullable=True))
    op.add_column("players", sa.Column("told_of_friends", sa.Boolean(), nullable=True))
    op.create_index(
        "ix_timers_deadlines",
        "timers",
        ["due"],
        unique=False,
        sqlite_where=sa.text("name LIKE 'game:%'"),
        postgresql_where=sa.text("name LIKE 'game:%'"),
    )
    op.add_column("word_versions", sa.Column("account_hash", sa.Text(), nullable=True))
