"""Studying a list: a meaning is shown, the word is typed, and it comes back when it falls due."""

from games.study._deck import Deck, Entry, make_deck
from games.study._judging import MAX_ANSWER, Grade, Verdict, differences, judge
from games.study._memory import Memory, remember
from games.study._round import ROUND, Question, Round, choose

__all__ = [
    "MAX_ANSWER",
    "ROUND",
    "Deck",
    "Entry",
    "Grade",
    "Memory",
    "Question",
    "Round",
    "Verdict",
    "choose",
    "differences",
    "judge",
    "make_deck",
    "remember",
]
