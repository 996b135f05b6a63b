"""The `puzzlebot` command, its settings and the terminal chat."""
