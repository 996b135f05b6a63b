"""Wordle: its rules, the game, and a solver for any word list."""
