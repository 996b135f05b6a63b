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
        "class_lists",
        sa.Column("class_id", Id, autoincrement=False, nullable=False),
        sa.Column("word_list", Id, autoincrement=False, nullable=False),
        sa.Column("added", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("class_id", "word_list", name=op.f("pk_class_lists")),
    )
    op.create_index(op.f("ix_class_lists_word_list"), "class_lists", ["word_list"], unique=False)
    op.create_table(
        "class_members",
        sa.Column("class_id", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("joined", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("class_id", "player", name=op.f("pk_class_members")),
    )
    op.create_index(op.f("ix_class_members_player"), "class_members", ["player"], unique=False)
    op.create_table(
        "classes",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("teacher", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_classes")),
    )
    op.create_index(op.f("ix_classes_link"), "classes", ["link"], unique=True)
    op.create_index(op.f("ix_classes_teacher"), "classes", ["teacher"], unique=False)
    op.create_table(
        "season_starts",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("season", sa.Double(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "player", name=op.f("pk_season_starts")),
    )
    op.create_index(op.f("ix_season_starts_player"), "season_starts", ["player"], unique=False)
    op.create_table(
        "studied_entries",
        sa.Column("word_list", Id, autoincrement=False, nullable=False),
        sa.Column("word", Id, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("word_list", "word", name=op.f("pk_studied_entries")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "studied_words",
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("word_list", Id, autoincrement=False, nullable=False),
        sa.Column("word", Id, autoincrement=False, nullable=False),
        sa.Column("known", sa.Boolean(), nullable=False),
        sa.Column("reviewed", sa.Integer(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=False),
        sa.Column("stability", sa.Double(), nullable=False),
        sa.Column("difficulty", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player", "word_list", "word", name=op.f("pk_studied_words")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "study_rounds",
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("id", Id, nullable=False),
        sa.Column("word_list", Id, nullable=True),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("touched", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_study_rounds")),
    )
    op.create_index(op.f("ix_study_rounds_id"), "study_rounds", ["id"], unique=False)
    op.create_table(
        "wrong_answers",
        sa.Column("word_list", Id, autoincrement=False, nullable=False),
        sa.Column("word", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("written", sa.Text(), server_default="", nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("given", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("word_list", "word", "player", "answer", name=op.f("pk_wrong_answers")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_wrong_answers_player"), "wrong_answers", ["player"], unique=False)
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
    op.add_column("players", sa.Column("offered", sa.Text(), nullable=True))
    op.add_column("pupils", sa.Column("studied", sa.Double(), nullable=True))
    op.add_column("pupils", sa.Column("begun", sa.Integer(), nullable=True))
    op.add_column("pupils", sa.Column("known", sa.Integer(), nullable=True))
    op.add_column("results", sa.Column("wrong_words", sa.Integer(), nullable=True))
    op.create_index(
        "ix_results_class",
        "results",
        ["word_list", "player", "word", "finished", "game", "won", "hints", "wrong_words", "points"],
        unique=False,
        sqlite_where=sa.text("word_list IS NOT NULL"),
        postgresql_where=sa.text("word_list IS NOT NULL"),
    )
    op.create_index(
        "ix_timers_deadlines",
        "timers",
        ["due"],
        unique=False,
        sqlite_where=sa.text("name LIKE 'game:%'"),
        postgresql_where=sa.text("name LIKE 'game:%'"),
    )
    op.add_column("word_versions", sa.Column("account_hash", sa.Text(), nullable=True))
    op.add_column("word_versions", sa.Column("has_dictionary", sa.Boolean(), nullable=True))
