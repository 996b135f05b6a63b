"""The `puzzlebot` command. Subcommands import what they need when they run, so that each starts quickly."""

from typing import Annotated

import typer

from bot.cli import assess, maintenance, solve, sudoku, words
from bot.cli.serve import check, play, run

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run)
app.command()(play)
app.command()(check)
app.add_typer(words.app, name="words")
app.add_typer(assess.app, name="assess")
app.add_typer(sudoku.app, name="sudoku")
app.add_typer(solve.queens_app, name="queens")
app.add_typer(solve.app, name="solve")
app.add_typer(maintenance.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"puzzlebot {version('puzzlebot')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """A Telegram bot for word and puzzle games. With no command: run if a token is set, else play."""
    if context.invoked_subcommand:
        return
    from bot.cli.settings import load_settings

    if load_settings().token:
        run()
        return
    typer.echo("No token is set, so here is the same chat in the terminal.", err=True)
    typer.echo("For Telegram, send /newbot to @BotFather and put PUZZLEBOT_TOKEN=… in .env.\n", err=True)
    play()
