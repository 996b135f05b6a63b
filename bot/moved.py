"""The modules of `bot` that have moved. Their old import paths keep working."""

from games._moved import MOVED, OldPaths, moved

__all__ = ["MOVED", "OldPaths"]

# Since release 0.1
moved("bot.chat", "bot.chat", "choices>options library>lexicons managing>handlers.words")
moved(
    "bot.chat",
    "bot.chat.play",
    "copies finding frame last_screen playing scoring session slots sources standings starting streaks",
)
moved(
    "bot.chat",
    "bot.chat.handlers",
    "admin challenge daily game_commands happenings>service_events help links>deep_links list_menu menu "
    "own_puzzles presses privacy settings stats top typed>typed_moves",
)
moved(
    "bot.chat.managing",
    "bot.chat.handlers.words",
    "editor jobs private questions reports requests rights screens typed_words verbs",
)
moved(
    "bot.store",
    "bot.store.engine",
    "backup copying engines>connections files locks revisions schema>upgrade shares>parts snapshots writer",
)
moved("bot.store", "bot.store.lists", "drafts progress publishing quotas wordlists")
moved("bot.store", "bot.store.upkeep", "erasure health recount retention status supergroups")
moved(
    "bot.views",
    "bot.views.sudoku",
    "sudoku_board>board sudoku_hints>hints sudoku_keys>keys sudoku_phrases>phrases sudoku_proofs>proofs "
    "sudoku_steps>steps",
)

# Since release 0.2
moved(
    "bot.telegram",
    "bot.telegram",
    "route>client request>client api>client check>client shapes>updates intake>hosts alarms>hosts "
    "listeners>http webhook>http exporter>http committing>pipeline ledger>delivery pacing>rate_limits "
    "turns>rate_limits toasts>sending",
)
moved("bot.chat", "bot.chat", "worker>workers cities>zones strain>gate")
moved(
    "bot.chat.play",
    "bot.chat.play",
    "terms>session accepted>playing hint_costs>scoring streaks>today last_screen>ending earnings>ending "
    "daily_end>ending house_rules>starting copies>starting rounds>practice",
)
moved(
    "bot.chat.handlers",
    "bot.chat.handlers",
    "typed_moves>moves presses>moves game_commands>moves today>daily reminder>daily "
    "challenge_results>challenge privacy>settings define>dictionary reports>dictionary stats>top "
    "list_menu>lists practice>lists learn>help",
)
moved(
    "bot.chat.handlers.words",
    "bot.chat.handlers.words",
    "naming>typed_words blocks>editor pastes>questions links>verbs records>private",
)
moved("bot.store", "bot.store", "lessons>people audit>people")
moved(
    "bot.store.engine",
    "bot.store.engine",
    "readers>connections transactions>connections snapshots>backup copying>backup parts>shards",
)
moved("bot.store.upkeep", "bot.store.upkeep", "recount>health status>health erasure>retention")
moved(
    "bot.views",
    "bot.views",
    "wordle_letters>wordle wordle_review>wordle knight_board>knights knight>knights tour>knights "
    "dates>parts course>view",
)
moved("bot.views.sudoku", "bot.views.sudoku", "pad>keys selection>view exercise>lessons course>lessons")
moved(
    "bot.cli",
    "bot.cli",
    "queens>solve run>serve play>serve check>serve logs>serve environment>settings editing>words",
)
moved("bot.cli.assess", "bot.cli.assess", "lists>report wordle>solvers hangman>solvers")
