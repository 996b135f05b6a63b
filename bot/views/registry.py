"""Every game, in the order of the menu."""

from bot.views.guessme import GuessMeView
from bot.views.hangman import HangmanView
from bot.views.hunt import HuntView
from bot.views.knights import KnightView, TourView
from bot.views.magic import MagicView
from bot.views.queens import QueensView
from bot.views.quiz import QuizView
from bot.views.snake import SnakeView
from bot.views.sudoku import SudokuCourse, SudokuView
from bot.views.view import AnyView, Course
from bot.views.wordle import WordleView

_ALL: tuple[AnyView, ...] = (
    WordleView(),
    HangmanView(),
    HuntView(),
    QuizView(),
    GuessMeView(),
    SudokuView(),
    SnakeView(),
    QueensView(),
    MagicView(),
    TourView(),
    KnightView(),
)

VIEWS = {view.game.kind: view for view in _ALL}
# The games that people come back to. Every list of games shows these, and keeps the rest behind "More".
FAVOURITES = ("wordle", "hangman", "hunt", "quiz", "sudoku", "queens")
OTHERS = tuple(kind for kind in VIEWS if kind not in FAVOURITES)
# Each leaderboard, and the view of the game that it ranks.
BOARDS = {board: view for view in _ALL for board in (view.game.kind, *view.game.rankings) if view.game.scored}
DAILIES = {kind: view.game.daily for kind, view in VIEWS.items() if view.game.daily}
CHALLENGES = tuple(kind for kind, view in VIEWS.items() if view.game.challenges)
PRACTICE = next(kind for kind, view in VIEWS.items() if view.game.practises_lists)
COURSE: Course = SudokuCourse()
