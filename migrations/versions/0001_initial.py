"""The first schema."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "audit",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("actor", Id, nullable=True),
        sa.Column("chat", Id, nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit")),
    )
    op.create_index(op.f("ix_audit_actor"), "audit", ["actor"], unique=False)
    op.create_index(op.f("ix_audit_chat"), "audit", ["chat"], unique=False)
    op.create_table(
        "bans",
        sa.Column("player_hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("player_hash", name=op.f("pk_bans")),
    )
    op.create_table(
        "blocked_words",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("list_name", sa.Text(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("chat", "list_name", "word", name=op.f("pk_blocked_words")),
    )
    op.create_table(
        "challenges",
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("sender", Id, nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("token", name=op.f("pk_challenges")),
    )
    op.create_index(op.f("ix_challenges_sender"), "challenges", ["sender"], unique=False)
    op.create_table(
        "chat_groups",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("default_list", Id, nullable=True),
        sa.Column("moved_to", Id, nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chat_groups")),
    )
    op.create_table(
        "dailies",
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("setup", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("slot", name=op.f("pk_dailies")),
    )
    op.create_index(op.f("ix_dailies_day"), "dailies", ["day"], unique=False)
    op.create_table(
        "daily_tries",
        sa.Column("player_hash", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("started", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_hash", "slot", name=op.f("pk_daily_tries")),
    )
    op.create_table(
        "decks",
        sa.Column("owner", Id, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dealt", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("owner", "name", name=op.f("pk_decks")),
    )
    op.create_table(
        "drafts",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drafts")),
    )
    op.create_index(op.f("ix_drafts_player"), "drafts", ["player"], unique=False)
    op.create_table(
        "games",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("topic", Id, nullable=False),
        sa.Column("owner", Id, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("setup", sa.Text(), nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("word_version", Id, nullable=True),
        sa.Column("ticking", sa.Boolean(), nullable=False),
        sa.Column("touched", sa.Double(), nullable=False),
        sa.Column("ended", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
    )
    op.create_index(
        "ix_games_ended",
        "games",
        ["owner", "ended"],
        unique=False,
        sqlite_where=sa.text("ended IS NOT NULL"),
        postgresql_where=sa.text("ended IS NOT NULL"),
    )
    op.create_index(
        "ix_games_in_groups",
        "games",
        ["chat"],
        unique=False,
        sqlite_where=sa.text("chat < 0"),
        postgresql_where=sa.text("chat < 0"),
    )
    op.create_index(
        "ix_games_open",
        "games",
        ["owner", "chat", "topic", "kind", "slot"],
        unique=True,
        sqlite_where=sa.text("ended IS NULL"),
        postgresql_where=sa.text("ended IS NULL"),
    )
    op.create_index(
        "ix_games_ticking",
        "games",
        ["chat"],
        unique=False,
        sqlite_where=sa.text("ticking"),
        postgresql_where=sa.text("ticking"),
    )
    op.create_index(
        "ix_games_word_version",
        "games",
        ["word_version"],
        unique=False,
        sqlite_where=sa.text("word_version IS NOT NULL"),
        postgresql_where=sa.text("word_version IS NOT NULL"),
    )
    op.create_table(
        "inbox",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("arrival", Id, nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("payload", sa.Text(), nullable=True),
        sa.Column("received", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_inbox")),
    )
    op.create_index(op.f("ix_inbox_received"), "inbox", ["received"], unique=False)
    op.create_index(
        "ix_inbox_set_aside",
        "inbox",
        ["received"],
        unique=False,
        sqlite_where=sa.text("state = 2"),
        postgresql_where=sa.text("state = 2"),
    )
    op.create_index(
        "ix_inbox_waiting",
        "inbox",
        ["arrival"],
        unique=False,
        sqlite_where=sa.text("state = 0"),
        postgresql_where=sa.text("state = 0"),
    )
    op.create_table(
        "members",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("chat", "player", name=op.f("pk_members")),
    )
    op.create_index(op.f("ix_members_player"), "members", ["player"], unique=False)
    op.create_table(
        "outbox",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
    )
    op.create_table(
        "players",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("spoken", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("timezone", sa.Text(), nullable=True),
        sa.Column("contrast", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
    )
    op.create_table(
        "results",
        sa.Column("game", Id, autoincrement=False, nullable=False),
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("everywhere", sa.Boolean(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("high_score", sa.Integer(), nullable=True),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("measure", sa.Integer(), nullable=True),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("word_list", Id, nullable=True),
        sa.Column("finished", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("game", "player", name=op.f("pk_results")),
    )
    op.create_index(
        "ix_results_chat",
        "results",
        ["chat"],
        unique=False,
        sqlite_where=sa.text("chat <> 0"),
        postgresql_where=sa.text("chat <> 0"),
    )
    op.create_index(op.f("ix_results_player_finished"), "results", ["player", "finished"], unique=False)
    op.create_index(
        "ix_results_slot",
        "results",
        ["slot"],
        unique=False,
        sqlite_where=sa.text("slot <> ''"),
        postgresql_where=sa.text("slot <> ''"),
    )
    op.create_index(
        "ix_results_word_list",
        "results",
        ["word_list"],
        unique=False,
        sqlite_where=sa.text("word_list IS NOT NULL"),
        postgresql_where=sa.text("word_list IS NOT NULL"),
    )
    keys = op.create_table(
        "secrets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_secrets")),
    )
    op.create_table(
        "shown",
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("message", Id, autoincrement=False, nullable=False),
        sa.Column("game", Id, nullable=False),
        sa.PrimaryKeyConstraint("chat", "message", name=op.f("pk_shown")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "totals",
        sa.Column("player", Id, autoincrement=False, nullable=False),
        sa.Column("chat", Id, autoincrement=False, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player", "chat", "board", "period", name=op.f("pk_totals")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_totals_ranking", "totals", ["chat", "board", "period", "score", "player"], unique=False
    )
    op.create_table(
        "word_versions",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("letters", sa.Text(), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("size", Id, nullable=False),
        sa.Column("touched", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_word_versions")),
    )
    op.create_table(
        "clues",
        sa.Column("version", Id, nullable=False),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column("entries", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version"], ["word_versions.id"], name=op.f("fk_clues_version"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("version", "page", name=op.f("pk_clues")),
    )
    op.create_table(
        "word_chunks",
        sa.Column("version", Id, nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version"], ["word_versions.id"], name=op.f("fk_word_chunks_version"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("version", "length", "position", name=op.f("pk_word_chunks")),
    )
    op.create_table(
        "word_lists",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("chat", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("version", Id, nullable=False),
        sa.ForeignKeyConstraint(["version"], ["word_versions.id"], name=op.f("fk_word_lists_version")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_word_lists")),
    )
    op.create_index(op.f("ix_word_lists_chat_name"), "word_lists", ["chat", "name"], unique=True)
    op.bulk_insert(keys, [{"name": "hash_key", "value": secrets.token_hex(32)}])
