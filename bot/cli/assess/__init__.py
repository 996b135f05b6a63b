"""`puzzlebot assess`: the solvers play every word of a list."""

import typer

from bot.cli.assess.solvers import hangman, wordle

app = typer.Typer(help="Have a solver play every word of a list.", no_args_is_help=True)
app.command()(hangman)
app.command()(wordle)
