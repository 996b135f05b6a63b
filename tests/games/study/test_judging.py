import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.study import Grade, differences, judge

# A language and an entry, then answers by their grade. | parts them.
CASES = [
    (
        "de",
        "das Brot",
        {"RIGHT": "DAS BROT|das brot.", "NO_ARTICLE": "Brot", "ARTICLE": "der Brot|dass Brot"},
    ),
    (
        "de",
        "die Kartoffel",
        {"SLIP": "Kartofel|Kartoffell|die Katroffel|Kardoffel", "WRONG": "Katofel|die|?"},
    ),
    ("de", "die Brücke", {"RIGHT": "die Bruecke|die Bru\u0308cke", "ACCENT": "Brucke", "SLIP": "Brueke"}),
    ("de", "die Straße", {"RIGHT": "DIE STRASSE"}),
    ("de", "das Wasser", {"ACCENT": "das Waßer"}),
    ("de", "der Hund, -e", {"RIGHT": "der Hund|der Hund, -e", "WRONG": "e"}),
    ("de", "das Kind, die Kinder", {"RIGHT": "das Kind", "WRONG": "die Kinder"}),
    ("de", "der Lehrer, die Lehrerin", {"RIGHT": "die Lehrerin", "ARTICLE": "der Lehrerin"}),
    ("de", "Hund, der", {"RIGHT": "der Hund", "ARTICLE": "die Hund"}),
    ("de", "r Hund", {"RIGHT": "der Hund", "ARTICLE": "die Hund"}),
    ("de", "Hund", {"RIGHT": "der Hund"}),
    ("de", "(sich) freuen", {"RIGHT": "sich freuen", "NO_ARTICLE": "freuen"}),
    ("de", "an/rufen", {"RIGHT": "anrufen", "WRONG": "an|rufen"}),
    ("de", "gehen, ging, ist gegangen", {"RIGHT": "gehen", "WRONG": "ging"}),
    ("es", "el coche / el carro", {"RIGHT": "el carro|el carro, el coche", "ARTICLE": "la carro"}),
    ("es", "el coche/el carro", {"NO_ARTICLE": "carro|coche", "WRONG": "coche / perro"}),
    ("es", "alto/a", {"RIGHT": "alto|alta|alto/a", "WRONG": "a"}),
    ("es", "alemán, -a", {"RIGHT": "alemana", "ACCENT": "aleman"}),
    ("es", "el/la profesor/a", {"RIGHT": "el profesor|la profesora", "ARTICLE": "la profesor"}),
    ("es", "el / la estudiante", {"RIGHT": "el estudiante|la estudiante"}),
    ("es", "tener frío/calor", {"RIGHT": "tener calor", "WRONG": "calor"}),
    ("es", "¿Cómo te llamas?", {"RIGHT": "cómo te llamas", "ACCENT": "como te llamas"}),
    ("es", "sí, por favor", {"RIGHT": "sí por favor", "WRONG": "sí"}),
    ("es", "el año", {"ACCENT": "el ano"}),
    ("fr", "la voiture / l'automobile", {"RIGHT": "l’automobile", "NO_ARTICLE": "automobile"}),
    ("fr", "l'école (f)", {"RIGHT": "L'École", "ACCENT": "l'ècole", "ARTICLE": "la école"}),
    ("fr", "heureux/-euse", {"RIGHT": "heureuse"}),
    ("fr", "un(e) ami(e)", {"RIGHT": "un ami|une amie"}),
    ("fr", "la sœur", {"RIGHT": "la soeur"}),
    ("en", "colo(u)r", {"RIGHT": "color|colour"}),
    ("en", "to run", {"NO_ARTICLE": "run", "WRONG": "to"}),
    ("en", "go, went, gone", {"RIGHT": "go|go went gone", "WRONG": "went|gone"}),
    ("en", "to buy - bought - bought", {"RIGHT": "to buy", "NO_ARTICLE": "buy", "WRONG": "bought"}),
    ("en", "take/took/taken", {"RIGHT": "take|take, took, taken", "WRONG": "took"}),
    ("en", "speak, spoke, spoken", {"WRONG": "spoke"}),
    ("en", "face-to-face", {"WRONG": "face"}),
    ("en", "big, large, huge", {"RIGHT": "big|large|huge"}),
    ("en", "up", {"WRONG": "us"}),
    ("ru", "краси́вый, -ая", {"RIGHT": "Красивый|красивая"}),
    ("ru", "ёлка", {"RIGHT": "елка"}),
    ("el", "ο δρόμος", {"RIGHT": "Ο ΔΡΟΜΟΣ", "ACCENT": "ο δρομος"}),
    ("tr", "ışık", {"RIGHT": "IŞIK"}),
    ("he", "שָׁלוֹם", {"RIGHT": "שלום"}),
    ("ja", "猫(ねこ)", {"RIGHT": "猫|ねこ", "WRONG": "犬"}),
    ("zh", "你好", {"RIGHT": "你好。", "WRONG": "你们"}),
    ("ko", "사과", {"RIGHT": "사과", "SLIP": "사가"}),
    ("hi", "किताब", {"RIGHT": "किताब", "SLIP": "कीताब"}),
]


@pytest.mark.parametrize(("language", "entry", "answers"), CASES)
def test_answers_are_graded_against_what_the_entry_lists(language, entry, answers):
    wanted = {typed: grade for grade, some in answers.items() for typed in some.split("|")} | {entry: "RIGHT"}
    assert {typed: judge(typed, entry, language).grade.name for typed in wanted} == wanted


@pytest.mark.parametrize(
    ("typed", "form", "marked"),
    [("Kartofel", "die Kartoffel", "f"), ("brucke", "die Brücke", "ü"), ("der Brot", "das Brot", "as")],
)
def test_the_difference_is_marked_and_a_missing_article_is_not(typed, form, marked):
    assert "".join(text for text, wrong in differences(typed, form) if wrong) == marked


PIECES = st.lists(st.sampled_from([*"aeßİé猫/,;()[]-' .·|1", "der ", "la ", "l'", "un", "alto"]), max_size=12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PIECES.map("".join), PIECES.map("".join), st.sampled_from(["de", "fr", "ja", "el"]))
def test_any_entry_is_right_as_it_is_written_and_any_answer_gets_a_verdict(entry, typed, language):
    entry = f"wort{entry}"
    assert judge(entry, entry, language).grade is Grade.RIGHT
    form = judge(typed, entry, language).form
    assert "".join(text for text, _ in differences(typed, form)) == form
