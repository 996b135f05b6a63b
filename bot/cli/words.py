"""`puzzlebot words`: the lists, beside a running bot. The changes are the chat's own."""

import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, TypeVar

import typer

from bot.cli.console import BAD_INPUT, BAD_USAGE, DatabaseFlag, fail, memory_cap, read_file, run_async

if TYPE_CHECKING:
    from bot.chat.handlers.words.editor import Done, Editor
    from bot.store.lists.wordlists import WordList
    from games.game import Refusal


app = typer.Typer(help="Load and manage word lists.", no_args_is_help=True)

_LOG_LENGTH = 1000

Change = Callable[["Editor", "WordList"], Awaitable["Done"]]
Period = Literal["today", "week", "month", "all"]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The list.")]
Group = Annotated[
    int | None,
    typer.Option(metavar="ID", min=-(2**53), max=-1, help="A group's id; by default, everyone's lists."),
]
ListAndWords = Annotated[
    list[str],
    typer.Argument(metavar="[NAME] WORD...", help="With no NAME, the shipped list of each word's alphabet."),
]

T = TypeVar("T")

_ATTEMPTS = 20


@app.command()
def load(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Text, CSV, a workbook, .docx, JSON…; - for stdin.")
    ],
    name: Annotated[str | None, typer.Option(help="What players type after list=.")] = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Such as en, ru or cs.")] = None,
    column: Annotated[str | None, typer.Option(metavar="NAME", help="A heading, or a number.")] = None,
    clue: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The clues' heading or number, or none.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1251.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    group: Group = None,
    database: DatabaseFlag = None,
) -> None:
    """Load a list, or replace the one of that name."""
    from bot.chat.list_files import read_list
    from games.game import Refusal
    from games.words.reading import MAX_BYTES

    if name is None and not dry_run:
        fail("give the list a name with --name", BAD_USAGE)
    checked = "" if name is None else _checked_name(name)
    with memory_cap(file):
        reading = read_list(read_file(file, MAX_BYTES), language, column, encoding, "en", clue=clue)
    if isinstance(reading, Refusal):
        _refuse(reading)
    if dry_run:
        typer.echo("This is a dry run: nothing was stored.", err=True)
    else:
        done = edit(database, group, lambda editor: editor.load(checked, reading.contents), create=True)
        typer.echo(plain(done.text))
    typer.echo(plain(reading.report))
    if reading.warning:
        typer.echo(f"puzzlebot: {plain(reading.warning)}", err=True)
        if not dry_run and done.undoable:
            where = f" --group {group}" if group else ""
            typer.echo(f"To bring the old list back: puzzlebot words undo {checked}{where}", err=True)
    if not language:
        typer.echo("The language was guessed. If it is wrong, load the file again with --language CODE.")


@app.command("list")
def list_(group: Group = None, database: DatabaseFlag = None) -> None:
    """A line for each list: name, language, words, and `everyone` or the id of its group or player."""
    from bot.store.lists import wordlists

    found = edit(database, group, lambda editor: wordlists.every(editor.db))
    wanted = (each for each in found if group in (None, each.chat))
    lines = [f"{each.name}\t{each.language}\t{each.word_count}\t{each.chat or 'everyone'}" for each in wanted]
    show(lines, otherwise="No lists have been loaded.")


@app.command()
def export(
    name: Name,
    clues: Annotated[bool, typer.Option("--clues", help="Print CSV with the clues.")] = False,
    group: Group = None,
    database: DatabaseFlag = None,
) -> None:
    """Print the words in lower case, sorted, one a line."""
    from bot.store.lists import wordlists
    from games.words.contents import as_csv, as_text

    async def text(editor: "Editor") -> str:
        contents = await wordlists.contents(editor.db, (await editor.own(name)).version, with_clues=True)
        return as_csv(contents) if clues else as_text(contents)

    show([edit(database, group, text).removesuffix("\n")])


@app.command(context_settings={"allow_extra_args": True})
def remove(context: typer.Context, name: Name, group: Group = None, database: DatabaseFlag = None) -> None:
    """Remove a whole list, and print its report if it has one. Open games can still be finished."""
    if context.args:
        fail("remove deletes a whole list; for some of its words, use words drop or words block", BAD_USAGE)

    async def change(editor: "Editor") -> list[str]:
        found = await editor.own(name)
        return [plain(editor.remove(found)), *await _report(editor, name, "all")]

    typer.echo("\n\n".join(edit(database, group, change)))


@app.command()
def report(
    name: Name,
    period: Annotated[Period, typer.Argument(help="A week is the last 7 days, and a month 30.")] = "all",
    group: Group = None,
    database: DatabaseFlag = None,
) -> None:
    """How the list's class did: a summary, then three tables as CSV."""
    parts = edit(database, group, lambda editor: _report(editor, name, period))
    show(["\n\n".join(parts)] if parts else [], otherwise="Nobody has begun this list yet.")


@app.command()
def add(
    name: Name,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Or 'WORD - CLUE'.")],
    group: Group = None,
    database: DatabaseFlag = None,
) -> None:
    """Add words to a list. The status is 1 if any is not a word of its alphabet."""
    from bot.chat.handlers.words.typed_words import argument_entries

    typed = partial(argument_entries, _some(words))
    _mend(database, group, name, lambda editor, found: editor.add(found, typed(found.language), _here))


@app.command()
def drop(
    name: Name,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Put a phrase in quotes.")],
    group: Group = None,
    database: DatabaseFlag = None,
) -> None:
    """Take words out of a list, its export and its report. The status is 1 if any is not in it."""
    _mend(database, group, name, lambda editor, found: editor.drop(found, _some(words), _here))


@app.command()
def undo(name: Name, group: Group = None, database: DatabaseFlag = None) -> None:
    """Bring back the version before the last load, add, drop or undo."""
    _mend(database, group, name, lambda editor, found: editor.undo(found))


@app.command()
def block(words: ListAndWords, group: Group = None, database: DatabaseFlag = None) -> None:
    """Keep words from being dealt."""

    from bot.chat.handlers.words.editor import block

    typer.echo(plain(edit(database, group, lambda editor: block(editor, _some(words)), create=True)))


@app.command()
def unblock(words: ListAndWords, group: Group = None, database: DatabaseFlag = None) -> None:
    """Let blocked words be dealt again."""

    from bot.chat.handlers.words.editor import unblock

    typer.echo(plain(edit(database, group, lambda editor: unblock(editor, _some(words)))))


@app.command()
def blocked(group: Group = None, database: DatabaseFlag = None) -> None:
    """The blocked words of each list."""
    from bot.chat.handlers.words.editor import blocked_lines

    show(edit(database, group, blocked_lines), otherwise="No words are blocked.")


@app.command()
def log(group: Group = None, database: DatabaseFlag = None) -> None:
    """Who changed what, newest first."""
    from bot.chat.handlers.words.private import log_lines
    from bot.cli.settings import load_settings

    lines = edit(database, group, lambda editor: log_lines(editor, load_settings().zone, _LOG_LENGTH))
    show([*map(plain, lines)], otherwise="Nothing has been changed yet.")


async def _here(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def _mend(database: str | None, group: int | None, name: str, change: Change) -> None:
    async def of_list(editor: "Editor") -> "Done":
        return await change(editor, await editor.own(name))

    done = edit(database, group, of_list)
    typer.echo(plain(done.text))
    if done.skipped:
        raise typer.Exit(BAD_INPUT)


async def _report(editor: "Editor", name: str, period: str) -> list[str]:
    from datetime import datetime

    from bot.chat.handlers.words import reports
    from bot.chat.lexicons import Library
    from bot.cli.settings import load_settings

    found = await editor.own(name)
    words = await Library(editor.db).lexicon(found.language, found.version)
    gathered = await reports.gather(editor, found, words, datetime.now(load_settings().zone), period)
    return [
        "\n".join([plain(text), *(document[1].lstrip("\ufeff").splitlines() if document else ())])
        for text, document, _ in reports.items(gathered, editor.t)
    ]


def _some(words: list[str]) -> list[str]:
    """The arguments that are not blank, with any bytes that are not text replaced."""
    found = [word.encode(errors="replace").decode() for word in words if word.strip(" \t\n,;")]
    return found or fail("give at least one word", BAD_USAGE)


def _checked_name(name: str) -> str:
    from bot.chat.handlers.words.editor import checked_name
    from bot.chat.replies import Declined
    from bot.locales import translator

    try:
        return checked_name(name, translator("en"))
    except Declined as declined:
        fail(plain(declined.text), BAD_USAGE)


def _refuse(refusal: "Refusal") -> NoReturn:
    from bot.chat.list_files import OPTION_THAT_HELPS
    from bot.locales import translator
    from bot.views import word_report

    text = plain(word_report.refusal(refusal, translator("en")))
    if option := OPTION_THAT_HELPS.get(refusal.reason):
        text += f"\nChoose with --{option}."
    fail(text, BAD_USAGE if refusal.reason in ("unknown_language", "unknown_encoding") else BAD_INPUT)


def plain(html: str) -> str:
    from bot.locales import without_markup

    return without_markup(html)


def show(lines: Sequence[str], otherwise: str = "") -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()  # here a closed pipe ends the command quietly
    if not lines:
        typer.echo(otherwise, err=True)


@contextmanager
def _location(database: str | None, create: bool) -> Iterator[tuple[str, bool]]:
    """The database, and whether to create it. One that is not there yet reads as empty."""
    from tempfile import TemporaryDirectory

    from bot.cli.settings import load_settings

    settings = load_settings(database=database)
    if create or "://" in settings.database or Path(settings.database).expanduser().exists():
        yield settings.database, create
    else:
        typer.echo(f"puzzlebot: there is no database at {settings.database} yet", err=True)
        with TemporaryDirectory() as folder:
            yield str(Path(folder, "empty.db")), True


def edit(
    database: str | None, group: int | None, change: Callable[["Editor"], Awaitable[T]], create: bool = False
) -> T:
    """Make a change and commit it, anew if somebody else changed the list meanwhile."""
    from bot.chat.handlers.words.editor import Editor
    from bot.chat.replies import Declined
    from bot.locales import translator
    from bot.store import people
    from bot.store.changes import Changes
    from bot.store.database import Database
    from bot.store.errors import Conflict
    from bot.store.results import EVERYONE

    async def attempts(location: str, create: bool) -> T:
        async with Database.open(location, create=create) as db:
            if group and not await people.group(db, group):
                raise Declined(f"the bot knows no group {group}; /whoami in a group gives its id")
            for _ in range(_ATTEMPTS):
                editor = Editor(db, Changes(), translator("en"), group or EVERYONE, None, time.time)
                try:
                    outcome = await change(editor)
                    if editor.changes:
                        await db.commit(editor.changes)
                except Conflict:
                    continue
                return outcome
            raise Declined("the list keeps changing: try again")

    try:
        with _location(database, create) as found:
            return run_async(attempts(*found))
    except Declined as declined:
        fail(plain(declined.text))
