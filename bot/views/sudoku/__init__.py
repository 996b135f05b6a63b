"""Sudoku on a screen: the board, its keys, hints in words, and lessons."""

from bot.views.sudoku.lessons import SudokuCourse
from bot.views.sudoku.view import SudokuView, refusal_key

__all__ = ["SudokuCourse", "SudokuView", "refusal_key"]
