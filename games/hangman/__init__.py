"""Hangman both ways, and the guesser behind its hints."""
