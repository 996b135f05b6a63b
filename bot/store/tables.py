"""The schema. A change here needs a revision in migrations/. Times are seconds since the epoch."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite's INTEGER has 64 bits, and as a primary key it saves an index.
Id = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str = "id") -> Column[int]:
    return Column(name, Id, primary_key=True, autoincrement=False)


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

inbox = Table(
    "inbox",
    metadata,
    _key(),  # Telegram's update_id, or a negative number for a job
    Column("arrival", Id, nullable=False),  # update ids may restart, so they give no order
    Column("chat", Id, nullable=False),
    Column("part", Integer, nullable=False, key="shard"),
    Column("state", Integer, nullable=False),
    Column("payload", Text),  # erased once handled
    Column("received", Double, nullable=False, index=True),
    Column("resumed", Integer),  # how often a job was taken up after its process had stopped
    _partial("ix_inbox_waiting", "arrival", where="state = 0"),
    _partial("ix_inbox_set_aside", "received", where="state = 2"),
)

outbox = Table(
    "outbox",
    metadata,
    _key(),
    Column("chat", Id, nullable=False),
    Column("part", Integer, nullable=False, key="shard"),
    Column("body", Text, nullable=False),
    Column("created", Double, nullable=False),
)

# A query must spell this condition exactly so, or the database does not use its partial index.
IS_DEADLINE = "name LIKE 'game:%'"

timers = Table(
    "timers",
    metadata,
    _key("chat"),
    Column("name", Text, primary_key=True),
    Column("part", Integer, nullable=False, key="shard"),
    Column("due", Double, nullable=False, index=True),
    Column("note", Text, nullable=False),
    _partial("ix_timers_deadlines", "due", where=IS_DEADLINE),
)

shown = Table(
    "shown",
    metadata,
    _key("chat"),
    _key("message"),
    Column("game", Id, nullable=False),
    sqlite_with_rowid=False,
)

players = Table(
    "players",
    metadata,
    _key(),
    Column("name", Text, nullable=False),
    Column("spoken", Text, nullable=False),  # the language of their Telegram
    Column("language", Text),  # the language that they chose
    Column("timezone", Text),
    Column("contrast", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("words", Text),  # the language of words that they chose
    Column("kept_words", Text),  # the language of words that they played before their own was shipped
    Column("candidates", Boolean, nullable=False, server_default=true()),
    Column("levels", Text, nullable=False, server_default=""),  # "kind=level" for each that is remembered
    Column("remind", Text),  # HH:MM; NULL until a reminder has been offered, and empty while it is off
    Column("held_day", Text),  # their puzzles' date when they last changed their time zone,
    Column("held_until", Double),  # and when that date would have ended
    Column("setting", Text),  # JSON: the group's board for which their next text is the word
    Column("told_of_friends", Boolean),  # that their groups' members can see their dailies
    Column("offered", Text),  # the languages that there were when they came; NULL for those of release 0.2
)

groups = Table(
    "chat_groups",
    metadata,
    _key(),
    Column("title", Text, nullable=False),
    Column("language", Text),
    Column("default_list", Id),
    Column("moved_to", Id),  # the supergroup that it became; old links still name this id
    Column("timezone", Text),
    Column("recap", Text),  # HH:MM
    Column("topic", Id),  # the one place for games; 0 is the general topic
    Column("tidy", Boolean),
    Column("games", Text),  # the kinds that are on, or NULL for all
    Column("season", Double),  # when its leaderboard was last reset
    Column(
        "listens", Boolean
    ),  # whether plain talk can be a guess in a shared Wordle or hangman; NULL is yes
    Column("told_of_privacy", Boolean),  # an administrator has been told how to let the bot hear plain talk
    Column("card", Text),  # HH:MM; NULL until an administrator has chosen, and empty while it is off
    Column("card_since", Double),  # when it was turned on
    Column("timed_topic", Id),  # where the card or the recap was last set up,
    Column("timed_language", Text),  # and in which language
    Column("streak_day", Text),  # a date whose results are final,
    Column("streak", Integer),  # and the group's streak on it
)

members = Table(
    "members",
    metadata,
    _key("chat"),
    _key("player"),
    Column("confirmed", Double),  # when they were last known to be in a group of PUZZLEBOT_ALLOWED
    Column("joined", Double),  # the start of the day on which they did; NULL if that is not known
    Index(None, "player"),
)

absences = Table(  # members who have left a group at some time, or been dropped from its leaderboards
    "absences",
    metadata,
    _key("chat"),
    _key("player"),
    Column("joined", Double),  # as it was in `members`, so that it outlasts a return
    Column("dropped", Boolean, nullable=False),
    Index(None, "player"),
)

champions = Table(
    "champions",
    metadata,
    _key("chat"),
    Column("day", Text, primary_key=True),  # a week's Monday, or a season's last day
    Column("season", Double, primary_key=True),  # when the season ended, or 0 for a week
    Column("place", Integer, primary_key=True),  # tells apart those who share a title
    Column("player", Id, index=True),  # empty once the player is erased
    Column("score", Integer, nullable=False),
    Column("settled", Double, nullable=False),
)

season_starts = Table(
    "season_starts",
    metadata,
    _key("chat"),
    _key("player"),
    Column("season", Double, nullable=False),
    Column("score", Integer, nullable=False),  # the member's points from all dailies before that season
    Index(None, "player"),
)

bans = Table(
    "bans",
    metadata,
    Column("player_hash", Text, primary_key=True),
)

games = Table(
    "games",
    metadata,
    _key(),
    Column("chat", Id, nullable=False),
    Column("topic", Id, nullable=False),
    Column("owner", Id, nullable=False),  # a player, or the chat for a shared board
    Column("kind", Text, nullable=False),
    Column("slot", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("notes", Text, nullable=False),
    Column("word_version", Id),
    Column("ticking", Boolean, nullable=False),
    Column("touched", Double, nullable=False),
    Column("ended", Double),
    _partial("ix_games_open", "owner", "chat", "topic", "kind", "slot", where="ended IS NULL", unique=True),
    _partial("ix_games_ended", "owner", "ended", where="ended IS NOT NULL"),
    _partial("ix_games_ticking", "chat", where="ticking"),
    _partial("ix_games_in_groups", "chat", where="chat < 0"),
    _partial("ix_games_word_version", "word_version", where="word_version IS NOT NULL"),
)

decks = Table(
    "decks",
    metadata,
    _key("owner"),
    Column("name", Text, primary_key=True),
    Column("dealt", Text, nullable=False),
)

results = Table(
    "results",
    metadata,
    _key("game"),
    _key("player"),
    Column("board", Text, nullable=False),
    Column("slot", Text, nullable=False),
    Column("day", Text, nullable=False),
    Column("chat", Id, nullable=False),  # the group whose leaderboard it counts for, or 0
    Column("everywhere", Boolean, nullable=False),  # whether it counts for the global leaderboard
    Column("points", Integer, nullable=False),
    Column("high_score", Integer),  # set where the board ranks by the best game
    Column("won", Boolean, nullable=False),
    Column("measure", Integer),
    Column("hints", Integer, nullable=False),
    Column("word", Text, nullable=False),
    Column("word_list", Id),
    Column("finished", Double, nullable=False),
    Column("seconds", Integer),  # from the deal to the end
    Column("wrong_words", Integer),  # whole words that were typed for the secret, and were not it
    Index(None, "player", "finished"),
    _partial("ix_results_slot", "slot", where="slot <> ''"),
    _partial("ix_results_chat", "chat", where="chat <> 0"),
    _partial("ix_results_word_list", "word_list", where="word_list IS NOT NULL"),
    # It holds all that a list's report reads, in the order in which the report adds it up.
    _partial(
        "ix_results_class",
        *("word_list", "player", "word", "finished", "game", "won", "hints", "wrong_words", "points"),
        where="word_list IS NOT NULL",
    ),
)

totals = Table(
    "totals",
    metadata,
    _key("player"),
    _key("chat"),
    Column("board", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Index("ix_totals_ranking", "chat", "board", "period", "score", "player"),
    sqlite_with_rowid=False,
)

dailies = Table(
    "dailies",
    metadata,
    Column("slot", Text, primary_key=True),
    Column("day", Text, nullable=False, index=True),
    Column("setup", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("identity", Text, nullable=False),
)

daily_tries = Table(
    "daily_tries",
    metadata,
    Column("player_hash", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("started", Double, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("token", Text, primary_key=True),
    Column("sender", Id, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("word", Text, nullable=False),
    Column("created", Double, nullable=False),
)

word_versions = Table(
    "word_versions",
    metadata,
    _key(),
    Column("chat", Id, nullable=False),  # whose quota it takes up
    Column("language", Text, nullable=False),
    Column("letters", Text, nullable=False),
    Column("word_count", Integer, nullable=False),
    Column("size", Id, nullable=False),  # bytes of words and clues, for quotas
    Column("touched", Double, nullable=False),  # when it was begun, or else replaced
    Column("account_hash", Text),  # who made it, for their quota; empty for the command line
    Column("has_dictionary", Boolean),  # whether its language was shipped then; NULL up to release 0.2
)

word_chunks = Table(
    "word_chunks",
    metadata,
    Column("version", Id, ForeignKey("word_versions.id", ondelete="CASCADE"), primary_key=True),
    Column("length", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("words", Text, nullable=False),  # a piece of the shelf of this length
)

clues = Table(
    "clues",
    metadata,
    Column("version", Id, ForeignKey("word_versions.id", ondelete="CASCADE"), primary_key=True),
    Column("page", Integer, primary_key=True),  # a hash of the word
    Column("entries", Text, nullable=False),
)

word_lists = Table(
    "word_lists",
    metadata,
    _key(),
    Column("chat", Id, nullable=False),  # the group or the player that it belongs to, or 0 for everyone
    Column("name", Text, nullable=False),
    Column("version", Id, ForeignKey("word_versions.id"), nullable=False),
    Column("link", Text),  # the token of its class's link
    Column("previous", Id),  # the version before the last change, which may have been purged
    Index(None, "chat", "name", unique=True),
    Index(None, "link", unique=True),
)

blocked_words = Table(
    "blocked_words",
    metadata,
    _key("chat"),  # the group that blocked it, or 0 for everyone
    Column("list_name", Text, primary_key=True),  # a shipped list goes by its language
    Column("word", Text, primary_key=True),
)

audit = Table(
    "audit",
    metadata,
    _key(),
    Column("actor", Id, index=True),  # empty for the command line, or once the player is erased
    Column("chat", Id, nullable=False, index=True),
    Column("action", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("created", Double, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    _key(),
    Column("player", Id, nullable=False, index=True),
    Column("body", Text, nullable=False),  # a request that waits for the player's choice
    Column("created", Double, nullable=False),
)

cards = Table(
    "cards",
    metadata,
    _key("chat"),
    Column("name", Text, primary_key=True),
    Column("id", Id, nullable=False, index=True),  # negative, so that it can take a game's place in `shown`
    Column("topic", Id, nullable=False),
    Column("speech", Text, nullable=False, key="screen_language"),
    Column("posted", Double, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    _key("player"),
    Column("technique", Text, primary_key=True),  # one whose exercise they have solved
)

pupils = Table(
    "pupils",
    metadata,
    _key("word_list"),
    _key("player"),
    Column("joined", Double),  # when they last came by the list's link, if ever
    Column("seen", Double, nullable=False),  # when they last opened the link or were dealt a word
    Column("round_began", Double),  # set once they practise the list again,
    Column("round_words", Text),  # with these words, one a line, or else with all
    Column("studied", Double),  # their last answer in /study
    # Their rows in `studied_words`, and those of them that are known, so that no report has to count them.
    Column("begun", Integer),
    Column("known", Integer),
    Index(None, "player"),
)

classes = Table(
    "classes",
    metadata,
    _key(),
    Column("teacher", Id, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("link", Text, nullable=False),  # its token
    Index(None, "link", unique=True),
)

class_lists = Table(
    "class_lists",
    metadata,
    _key("class_id"),
    _key("word_list"),
    Column("added", Double, nullable=False),
    Index(None, "word_list"),
)

class_members = Table(
    "class_members",
    metadata,
    _key("class_id"),
    _key("player"),
    Column("joined", Double, nullable=False),
    Index(None, "player"),
)

study_rounds = Table(  # a player's open round of /study
    "study_rounds",
    metadata,
    _key("player"),
    Column("id", Id, nullable=False, index=True),  # takes a game's place in `shown`
    Column("word_list", Id),  # the one list that was asked for, if any
    Column("body", Text, nullable=False),
    Column("touched", Double, nullable=False),
)

studied_words = Table(
    "studied_words",
    metadata,
    _key("player"),
    _key("word_list"),
    _key("word"),  # a hash of the entry
    Column("known", Boolean, nullable=False),
    Column("reviewed", Integer, nullable=False),  # the ordinal of the player's date
    Column("due", Integer, nullable=False),  # likewise
    Column("stability", Double, nullable=False),
    Column("difficulty", Double, nullable=False),
    sqlite_with_rowid=False,
)

studied_entries = Table(  # the words that anyone has studied, which tell a report those that have left
    "studied_entries",
    metadata,
    _key("word_list"),
    _key("word"),
    sqlite_with_rowid=False,
)

wrong_answers = Table(
    "wrong_answers",
    metadata,
    _key("word_list"),
    _key("word"),
    _key("player"),
    Column("answer", Text, primary_key=True),  # in lower case; empty for "I don't know"
    Column("written", Text, nullable=False, server_default=""),  # as it was first typed
    Column("times", Integer, nullable=False),
    Column("given", Double, nullable=False),  # the last time
    Index(None, "player"),
    sqlite_with_rowid=False,
)

dropped_words = Table(
    "dropped_words",
    metadata,
    _key("word_list"),
    Column("word", Text, primary_key=True),
)

word_reports = Table(
    "word_reports",
    metadata,
    Column("language", Text, primary_key=True),
    Column("word", Text, primary_key=True),
    _key("player"),
    Column("created", Double, nullable=False),
    # Dealt with by the operator; it still counts towards the player's daily limit.
    Column("settled", Boolean, nullable=False),
    Index(None, "player"),
)

accepted_words = Table(  # guesses that the operator added to a shipped dictionary
    "accepted_words",
    metadata,
    Column("language", Text, primary_key=True),
    Column("word", Text, primary_key=True),
)

openers = Table(  # a solver's first guess, which takes seconds to find
    "openers",
    metadata,
    Column("name", Text, primary_key=True),  # the list's version, the length and the mode
    Column("word", Text, nullable=False),
    Column("created", Double, nullable=False),
)
