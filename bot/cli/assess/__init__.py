"""`puzzlebot assess`: the solvers play every word of a list."""

import typer

app = typer.Typer(help="Have a solver play every word of a list.", no_args_is_help=True)
