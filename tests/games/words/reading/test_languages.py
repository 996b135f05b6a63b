import unicodedata

import pytest

from games.words.alphabet import ENGLISH, RUSSIAN, fold
from games.words.reading.languages import LETTERS
from tests.games.words.reading.helpers import choices, load, refused, words

LISTS = {
    "ru": "берег ветер город майка осень яблоко актёр Утро",
    "uk": "їжак місто ґанок вітер осінь єнот",
    "cs": "kočka kůň medvěd ovce pštros želva",
    "pl": "żółw gęś wąż źrebak śledź koń",
    "de": "Bär Löwe Kühe Straße Hund",
    "fr": "élève forêt garçon château chien",
    "el": "γάτα σκύλος άλογο θάλασσα ουρανός",
    "he": "חתול כלב שלום ילדה בית מים",
}


def saved(language, encoding):
    return "\r\n".join(LISTS[language].split()).encode(encoding)


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *(("ru", name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "utf-8-sig")),
        *(("ru", name) for name in ("cp1251", "koi8-r", "cp866", "mac-cyrillic", "iso-8859-5")),
        *(("cs", name) for name in ("cp1250", "iso-8859-2", "cp852", "mac-latin2", "utf-16-be")),
        ("uk", "cp1251"),
        ("uk", "koi8-u"),
        ("pl", "cp1250"),
        ("pl", "iso-8859-2"),
        ("de", "cp1252"),
        ("de", "cp850"),
        ("fr", "mac-roman"),
        ("el", "cp1253"),
        ("he", "cp1255"),
    ],
)
def test_encodings_are_found_with_or_without_the_language(language, encoding):
    source, expected = saved(language, encoding), set(fold(LISTS[language], language).split())
    assert words(source, language=language) == words(source, encoding=encoding) == expected
    file = load(source)
    assert (file.alphabet.language, file.shelves) == (language, load(source, language=language).shelves)


def test_vietnamese_tones_are_composed_from_cp1258():
    source = "bươ\u0301m\nchuô\u0323t\ngâ\u0301u\nhô\u0309\nngư\u0323a".encode("cp1258")
    assert words(source, language="vi") == words(source) == {"bướm", "chuột", "gấu", "hổ", "ngựa"}


def test_an_ambiguous_encoding_is_offered_with_samples():
    source = "kočka\npes".encode("cp1250")
    offered = refused(source).details["choices"]
    assert offered[:2] == [{"value": "cp1252", "sample": "koèka"}, {"value": "cp1250", "sample": "kočka"}]
    assert words(source, language="cs") == {"kočka", "pes"}


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [("ねこ いぬ さかな とり うま うし", "shift_jis", "ja"), ("แมว สุนัข ปลา ช้าง", "cp874", "th")],
)
def test_an_encoding_that_fits_no_known_language_is_not_guessed(text, encoding, language):
    source = text.replace(" ", "\n").encode(encoding)
    assert refused(source).reason == "ambiguous_encoding"
    assert words(source, encoding=encoding, language=language) == set(text.split())


def test_doubt_that_changes_no_word_is_not_a_question():
    assert words("otter\nnaïve\ncamel".encode("cp1252"), language="en") == {"otter", "camel"}


def test_clues_may_be_in_the_encoding_of_another_language():
    source = "word;translation\notter;выдра\ncamel;верблюд".encode("cp1251")
    assert load(source, language="en").clues == {"otter": "выдра", "camel": "верблюд"}


def test_a_file_cut_in_mid_letter_loses_only_that_word():
    file = load("берег\nветер\nгород".encode()[:-1])
    assert (file.first, file.skipped_counts) == (("берег", "ветер"), {"damaged": 1})


def test_a_named_encoding_that_does_not_fit():
    assert refused(b"otter\n\xff", encoding="UTF8").details == {"encoding": "utf-8", "line": 2}


@pytest.mark.parametrize("name", ["klingon", "zlib", "rot13", "punycode", "\0", "\ud800"])
def test_unknown_encodings(name):
    assert refused(b"otter", encoding=name).reason == "unknown_encoding"


@pytest.mark.parametrize(
    ("given", "code"),
    [("EN", "en"), ("en-US", "en"), ("pt_BR", "pt"), ("no", "nb"), ("nb_NO.UTF-8", "nb"), ("Czech", "cs")],
)
def test_language_codes(given, code):
    assert load("otter", language=given).alphabet.language == code


def test_an_unknown_language():
    assert refused("otter", language="xx").reason == "unknown_language"


def test_shipped_languages_keep_their_alphabets():
    assert load("otter\ncafé", language="en").alphabet == ENGLISH
    file = load("АКТЁР\nактер\nма\u0438\u0306ка\nза\u0301мок\nкoт", language="ru")
    assert (file.alphabet, file.first) == (RUSSIAN, ("актер", "майка"))
    assert file.skipped_counts == {"marks": 1, "script": 1}


def test_an_alphabet_has_the_languages_letters_then_the_lists():
    file = load("ørret\nkafé\nкот", language="nb")
    assert (file.alphabet.letters[-5:], file.skipped_counts) == ("zæøåé", {"script": 1})


def test_a_language_with_no_listed_alphabet_takes_the_script_of_the_list():
    assert refused("किताब\nपानी").reason == "language_needed"
    assert words("किताब\nपानी\ncat", language="hi") == {"किताब", "पानी"}
    assert load("kuća\nžaba", language="sr").alphabet.letters == LETTERS["hr"]


def test_romanian_letters_have_one_spelling():
    assert words("şarpe\nȘarpe\nţap", language="ro") == {"șarpe", "țap"}


@pytest.mark.parametrize("language", LETTERS)
def test_letters_survive_folding_and_change_of_case(language):
    alphabet = load("\n".join(LETTERS[language]), language=language).alphabet
    assert alphabet.letters == LETTERS[language] == "".join(dict.fromkeys(alphabet.letters))
    assert alphabet.fold(unicodedata.normalize("NFD", alphabet.upper(alphabet.letters))) == alphabet.letters


def test_a_long_list_tells_by_the_letters_that_it_lacks():
    turkish = "IŞIK\nağaç\nşeker\ngül\ngöz\n"
    assert choices(turkish.encode("cp1254"), "language") == ["tr", "az"]
    assert load(turkish * 50).first[0] == "ışık"


def test_one_loanword_does_not_decide_the_language():
    assert choices("otter\ncamel\npiñata", "language") == ["en", "es"]


def test_two_scripts_in_equal_parts_are_ambiguous():
    assert choices("otter\nвыдра\ncamel\nверблюд", "language") == ["en", "ru"]
