import re
from random import Random

import pytest

from bot.locales import translator, without_markup
from bot.views.view import MAX_BOARD_TEXT, Scene
from bot.views.wordle import WordleView
from games.game import Entry, Hint, Move, Options
from games.words.alphabet import ENGLISH, RUSSIAN, Alphabet, alphabet_for
from games.words.lexicon import Lexicon

VIEW = WordleView()
GAME = VIEW.game
WORDS = Lexicon.of(["india", "speed", "crane"], ENGLISH, ["mania", "abide", "terse"])


def scene(secret, *guesses, options=None, words=WORDS, language="en", **rest):
    state = GAME.start(GAME.deal(Options(secret=secret, **options or {}), Random(0), words))
    for guess in guesses:
        state = GAME.apply(state, Move("clue") if guess == "?" else Move("guess", guess, by=1))
    return Scene(state, translator(language), **rest)


def text(*arguments, **keywords):
    return VIEW.board(scene(*arguments, **keywords)).text


def plain(*arguments, **keywords):
    return without_markup(text(*arguments, **keywords))


def test_a_row_is_squares_and_capitals_styled_by_their_colours():
    assert text("mania", "india").splitlines()[0] == "⬛🟨⬛🟩🟩 <s>I</s><u>N</u><s>D</s><b>IA</b>"
    assert plain("mania", "india", contrast=True).splitlines()[0] == "⬛🟦⬛🟧🟧 INDIA"


def test_what_is_known_stands_under_the_rows():
    assert plain("terse", "speed", "crane").split("\n\n")[1:3] == [
        "_ _ _ _ E\n🟨 S: not in place 1\n🟨 E ×2: not in place 3, 4\n🟨 R: not in place 2",
        "Not tried:\nQ W · · T Y U I O ·\n · · · F G H J K L\n   Z X · V B · M",
    ]
    assert "🟨 E: not in place 3, 4" in plain("abide", "speed")
    assert "🟨 E:" not in plain("abide", "speed", "crane")


def test_an_alphabet_with_no_keyboard_is_shown_in_rows_that_fit():
    words = Lexicon.of(["αβγδ"], Alphabet("", "αβγδεζηθικλμνξοπρστυφχψω"))
    assert "Not tried:\n· · Γ Δ Ε Ζ Η Θ Ι Κ Λ Μ Ν\n  Ξ Ο Π" in plain("αβγδ", "αβαβ", words=words)


def test_right_to_left_squares_run_with_their_letters():
    words = Lexicon.of(["ספרה", "סירה"], Alphabet("he", "אהיספר"))
    row, _, pattern = plain("ספרה", "סירה", words=words).splitlines()[:3]
    assert row.startswith("\u200f🟩⬛🟩🟩 סירה") and pattern == "\u200fס _ ר ה\u200f"


def test_hebrew_has_its_final_letters_and_its_keyboard_the_right_way_round():
    board = plain("שלומ", "עולמ", words=Lexicon.of(["שלומ", "עולמ"], alphabet_for("he")))
    assert "עולם" in board and "_ _ _ ם" in board and "ט א ר ק\u200f\n" in board


def test_the_answer_is_revealed_as_its_list_spells_it():
    assert "<b>CAFÉS</b>" in text("cafes", options={"spelling": "cafés"}, over=True)


def test_the_answer_and_its_clue_show_only_at_the_end():
    options = {"clue": "<craze>"}
    assert not re.search("MANIA|craze", text("mania", "india", options=options))
    assert "&lt;craze&gt;" in text("mania", "?", "india", options=options)
    assert "<b>MANIA</b>.\n📖 Clue: &lt;craze&gt;" in text("mania", options=options, over=True)
    assert "Solved in 2 guesses" in text("mania", "?", "india", "mania", options=options, over=True)
    assert "Out of guesses" in text("mania", *["india"] * 6, over=True)


def test_a_shared_board_names_its_players_as_typed():
    board = text("mania", "india", "mania", options={"shared": True}, names={1: "<b>_x*&"}, over=True)
    assert "</b> · &lt;b&gt;_x*&amp;\n" in board
    assert "&lt;b&gt;_x*&amp; got it" in board


@pytest.mark.parametrize("guess", ["axcxexgx", "acceegga", "acxdfxga", "xaxbxcxd"])
@pytest.mark.parametrize("count", [8, 11, 12])
def test_the_fullest_board_and_its_review_fit_a_message(guess, count):
    options, words = {"shared": True, "clue": "c" * 5000}, Lexicon.of(["abcdefgh", guess], ENGLISH)
    full = scene("abcdefgh", "?", *[guess] * count, options=options, words=words, names={1: "&" * 130})
    for screen in (VIEW.board(full).text, VIEW.review(full, GAME.review(full.state, words))):
        assert len(without_markup(screen)) < MAX_BOARD_TEXT
        assert screen.count("</") <= 70


def test_a_stored_hint_of_three_stages_still_opens():
    hint = Hint({"left": 8, "place": 0, "letter": "m", "guess": "maria", "fits": True, "worst": 2}, 3)
    boards = [plain("mania", "india", hint=hint, stage=stage) for stage in (1, 2, 3)]
    assert [re.findall("💡 (.*)", board) for board in boards] == [
        ["8 words fit so far."],
        ["Letter 1 is M.", "8 words fit so far."],
        ["Letter 1 is M.", "Try MARIA: its colours will leave at most 2 words."],
    ]


@pytest.mark.parametrize(
    ("secret", "first", "second", "clue"),
    [
        ("terse", "crane", "rebus", "CRANE showed that letter 5 is E"),
        ("terse", "crane", "froze", "CRANE showed that letter 2 is not R"),
        ("terse", "crane", "geese", "CRANE showed that the word has the letter R"),
        ("terse", "crane", "nurse", "CRANE showed that the word has no N"),
        ("terse", "speed", "horse", "SPEED showed that E comes at least 2 times"),
        ("abide", "speed", "hedge", "SPEED showed that E comes only 1 time."),
    ],
)
def test_a_strict_refusal_names_the_clue(secret, first, second, clue):
    state = scene(secret, first, options={"level": "strict"}).state
    refusal = GAME.interpret(state, Entry(second, 1), Lexicon.of([second], ENGLISH))
    assert clue in VIEW.refusal(refusal, translator("en"))


def test_an_unknown_word_is_named():
    refusal = GAME.interpret(scene("mania").state, Entry("xxxxx", 1), WORDS)
    assert "XXXXX is not in my dictionary" in VIEW.refusal(refusal, translator("en"))


def test_the_grid_to_share_has_no_letters():
    assert (
        VIEW.share(scene("mania", "india", "mania", options={"level": "hard"}))
        == "2/6*\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"
    )
    assert VIEW.share(scene("mania", "india", contrast=True)) == "X/6\n⬛🟦⬛🟧🟧"


@pytest.mark.parametrize("guesses", [(), ("порог", "осень")])
def test_russian_screens_have_no_english(guesses):
    words = Lexicon.of(["порог", "отвод", "сырок", "осень"], RUSSIAN)
    finished = scene("осень", *guesses, words=words, language="ru", over=True)
    screens = [VIEW.board(finished).text, VIEW.review(finished, GAME.review(finished.state, words))]
    for guess, fits in (("сырок", True), ("сырок", False), ("", False)):
        hint = Hint({"left": 21, "place": 1, "letter": "с", "guess": guess, "fits": fits, "worst": 2}, 3)
        screens.append(text("осень", *guesses[:1], words=words, language="ru", hint=hint, stage=3))
    assert not re.search("[A-Za-z]", without_markup("".join(screens)))


def test_a_review_gives_the_counts_and_the_solvers_choice():
    finished = scene("terse", "india", "terse", over=True)
    first, second, _, own = without_markup(VIEW.review(finished, GAME.review(finished.state, WORDS))).split(
        "\n\n"
    )
    assert first == "⬛⬛⬛⬛⬛ INDIA\n🎯 Skill 66 · 🍀 Luck 50\n3 → 1 word: TERSE\nI would play ABIDE."
    assert second.endswith("Skill 99 · 🍀 Luck 50\nThe only word left.")
    assert own.splitlines()[1:] == ["⬛⬛⬛⬛🟩 ABIDE", "🟩🟩🟩🟩🟩 TERSE"]


def test_a_name_is_cut_to_what_its_row_has_room_for():
    shared = {"options": {"shared": True}, "names": {1: "Alexandra"}}
    assert "INDIA · Alexandra\n" in plain("mania", "india", **shared)
    assert "REPUBLIC · Ale…\n" in plain("absolute", "republic", **shared)
