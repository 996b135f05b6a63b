"""The `puzzlebot` command. Subcommands import what they need when they run, so that each starts quickly."""

import io
import sys

import typer

from bot.cli import assess, maintenance, solve, sudoku, words
from bot.cli.play import play
from bot.cli.run import run

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run)
app.command()(play)
app.add_typer(words.app, name="words")
app.add_typer(assess.app, name="assess")
app.add_typer(sudoku.app, name="sudoku")
app.add_typer(solve.app, name="solve")
app.add_typer(maintenance.app)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # boards need more than an ASCII or Windows code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    app()
