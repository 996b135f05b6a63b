"""The one table of what the bot does. The Telegram handlers, the command menu and the terminal read it."""

from dataclasses import dataclass
from functools import partial

from bot.chat.events import Event
from bot.chat.handlers import (
    about,
    admin,
    challenge,
    classes,
    daily,
    deep_links,
    dictionary,
    friends,
    group_day,
    group_timers,
    help,
    league,
    lists,
    membership,
    moves,
    own_puzzles,
    service_events,
    settings,
    study,
    together,
    top,
    words,
)
from bot.chat.handlers.help import help_
from bot.chat.play import starting
from bot.chat.visit import Handler
from bot.locales import Translator
from bot.store import timers
from bot.store.league import WEEK_TIMER
from bot.views.registry import VIEWS
from bot.views.view import AnyView

# A group's command menu also lists the games with shared boards.
_GROUP_MENU = ("start", "daily", "guess", "top", "settings", "help")


@dataclass(frozen=True)
class Command:
    name: str
    run: Handler
    by_button: bool = False  # whether a button may carry it; a client can forge a button's data
    in_private_menu: bool = True

    @property
    def in_group_menu(self) -> bool:
        return self.name in _GROUP_MENU or (self.name in VIEWS and VIEWS[self.name].game.shareable)

    def summary(self, t: Translator) -> str:
        return t.plain(f"{self.name}.summary" if self.name in VIEWS else f"commands.{self.name}.summary")


def _unlisted(name: str, run: Handler, by_button: bool = False) -> Command:
    return Command(name, run, by_button, in_private_menu=False)


def _starter(view: AnyView) -> Handler:
    if view.game.reads_puzzles:
        return partial(own_puzzles.start_or_read, view)
    return partial(together.start_command if view.game.shareable else starting.start_command, view)


_GAMES = [Command(kind, _starter(view), by_button=True) for kind, view in VIEWS.items()]
_GAMES_OWN = [Command(name, moves.games_own) for view in VIEWS.values() for name in view.game.commands]

COMMANDS = {
    command.name: command
    for command in (
        Command("start", deep_links.start, by_button=True),
        Command("today", daily.show_today, by_button=True),
        Command("daily", daily.daily, by_button=True),
        *_GAMES,
        Command("challenge", challenge.challenge, by_button=True),
        Command("guess", moves.guess, in_private_menu=False),
        Command("hint", study.in_place_of(moves.hint)),
        Command("undo", study.in_place_of(moves.undo)),
        Command("board", study.in_place_of(moves.board)),
        Command("giveup", study.in_place_of(moves.give_up)),
        *_GAMES_OWN,
        Command("export", moves.export),
        Command("review", moves.review),
        Command("learn", help.learn, by_button=True),
        Command("define", dictionary.define, by_button=True),
        _unlisted("report", dictionary.report, by_button=True),
        _unlisted("reports", dictionary.reports, by_button=True),
        Command("top", top.top, by_button=True),
        _unlisted("leaderboard", top.top),
        _unlisted("friends", friends.friends, by_button=True),
        Command("stats", top.stats, by_button=True),
        Command("study", study.command, by_button=True),
        Command("class", classes.command, by_button=True),
        Command("practice", lists.practise, by_button=True),
        Command("lists", lists.lists, by_button=True),
        Command("words", words.words, by_button=True),
        _unlisted("admin", admin.admin),
        Command("settings", settings.settings, by_button=True),
        Command("help", help_, by_button=True),
        Command("about", about.about, by_button=True),
        Command("whoami", settings.who_am_i),
        Command("forgetme", settings.forget_me, by_button=True),
    )
}

ROUTES: dict[str, Handler] = {
    "text": moves.on_text,
    "key": moves.on_key,
    **{f"/{name}": command.run for name, command in COMMANDS.items()},
    **{f"job:{name}": run for name, run in words.JOBS.items()},
    **{f"job:{kind}": COMMANDS[kind].run for kind, view in VIEWS.items() if view.game.reads_puzzles},
    f"job:{together.JOB}": together.post_board,
    "job:top": top.top,
    "job:admin": admin.admin,
    "job:reports": dictionary.reports,
    "job:daily": group_day.redraw_card,
    "job:challenge": challenge.tell_sender,
    f"due:{group_timers.CARD}": group_timers.post_card,
    f"due:{group_timers.WARNING}": group_timers.warn,
    f"due:{group_timers.RECAP}": group_timers.recap,
    f"due:{WEEK_TIMER}": league.on_week_closed,
    f"due:{membership.WELCOME}": membership.on_welcome_due,
    f"due:{daily.REMINDER}": daily.remind,
    f"due:{timers.DEADLINE}": service_events.on_deadline,
    "command": service_events.on_unknown_command,
    "file": own_puzzles.on_file,
    "other": service_events.on_other,
    "added": membership.on_added,
    "removed": service_events.on_removed,
    "left": membership.on_left,
    "joined": membership.on_joined,
    "moved": service_events.on_moved,
    "tick": service_events.on_tick,
    "pause": service_events.on_tick,
}


def route_of(event: Event) -> str:
    """The key of `ROUTES` that handles this event."""
    if event.kind in ("job", "due"):
        return f"{event.kind}:{event.command.partition(':')[0]}"
    command = COMMANDS.get(event.command)
    return f"/{command.name}" if command and (command.by_button or not event.pressed) else event.kind
