"""The word hunt: seven letters, one of them required, and as many words as can be made of them."""

from games.hunt._boards import LETTERS, SHORTEST, boards, fits, words_of
from games.hunt._game import RANKS, Find, Hunt, Setup, State, Verdict, word_points

__all__ = [
    "LETTERS",
    "RANKS",
    "SHORTEST",
    "Find",
    "Hunt",
    "Setup",
    "State",
    "Verdict",
    "boards",
    "fits",
    "word_points",
    "words_of",
]
