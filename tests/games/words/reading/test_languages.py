import unicodedata
from random import Random

import pytest

from bot.locales import translator
from bot.views import word_report
from games.words.alphabet import ENGLISH, RUSSIAN, fold
from games.words.languages import RECORDS
from games.words.reading.decoding import text_of
from games.words.shipped import shipped
from tests.games.words.reading.helpers import choices, load, refused, words

LETTERS = {code: own.letters for code, own in RECORDS.items()}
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
        *(("ru", name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig")),
        *(("ru", name) for name in ("cp1251", "cp866", "mac-cyrillic", "iso-8859-5")),
        *(("cs", name) for name in ("cp1250", "cp852", "utf-16-be")),
        ("uk", "cp1251"),
        ("pl", "cp1250"),
        ("de", "cp1252"),
        ("fr", "cp1252"),
        ("fr", "mac-roman"),
        ("el", "cp1253"),
        ("he", "cp1255"),
    ],
)
def test_encodings_are_found_among_those_of_the_language(language, encoding):
    source, expected = saved(language, encoding), set(fold(LISTS[language], language).split())
    assert words(source, language=language) == words(source, encoding=encoding) == expected


def test_ordinary_russian_lists_need_no_question():
    rng, known = Random(0), shipped("ru").answers(6)
    for listed in (rng.sample(known, 20) for _ in range(10)):
        assert words("\r\n".join(listed).encode("cp1251")) == set(listed)


def test_vietnamese_tones_are_composed_from_cp1258():
    source = "bươ\u0301m\nchuô\u0323t\ngâ\u0301u\nhô\u0309\nngư\u0323a".encode("cp1258")
    assert words(source, language="vi") == {"bướm", "chuột", "gấu", "hổ", "ngựa"}


def test_a_named_encoding_overrules_the_guess():
    file = load("ねこ\nいぬ".encode("shift_jis"), encoding="Shift-JIS", language="ja")
    assert (file.first, file.encoding) == (("ねこ", "いぬ"), "shift_jis")


def test_clues_may_be_in_the_encoding_of_another_language():
    source = "cat;кошка\ndog;собака\ncow;корова".encode("cp1251")
    assert load(source, language="en").clues == {"cat": "кошка", "dog": "собака", "cow": "корова"}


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
    assert (file.alphabet, file.first) == (RUSSIAN, ("актер", "майка", "замок"))
    assert file.skipped_counts == {"script": 1}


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
    turkish = "IŞIK\nağuç\nşükür\ngöğ\nzöç\n"  # mostly made up, so the dictionary cannot tell
    assert choices(turkish, "language") == ["tr", "az"]
    assert load(turkish * 50).first[0] == "ışık"


def test_one_loanword_does_not_decide_the_language():
    assert choices("otter\ncamel\npiñata", "language") == ["en", "es"]


def test_two_scripts_in_equal_parts_are_ambiguous():
    assert choices("otter\nвыдра\ncamel\nверблюд", "language") == ["en", "ru"]


@pytest.mark.parametrize(
    ("text", "encoding", "language", "sender"),
    [
        ("élève\nchèvre\nfenêtre", "cp1252", None, ""),
        ("niño\nmontaña\naraña", "cp1252", None, "en"),
        ("coração\navião\nlimões", "cp1252", None, "pt-br"),
        ("Lösung\nMöwe\nLüge\nhöflich\nBäcker\nFrühling\nStraße", "cp1252", "de", "de"),
        ("élève\nchèvre\nfenêtre", "cp1252", "fr", "pl"),
        ("die Tür;drzwi\ndas Buch;książka\nder Löffel;łyżka", "cp1250", "de", "pl"),
        ("kočka\nkůň\nželva", "cp1250", None, "cs"),
        ("door;kapı\nlight;ışık", "cp1254", "en", "tr"),
        ("house,בית\nbook,ספר", "cp1255", "en", "he"),
        ("library,図書館\nhospital,病院", "cp932", "en", "ja"),
        ("Palavra;Dica\nmaçã;fruta\navó;é a mãe da mãe", "utf-8", None, "pl"),
    ],
)
def test_the_senders_language_narrows_the_encodings(text, encoding, language, sender):
    assert text_of(text.encode(encoding), language, None, sender) == (text, encoding)


def test_the_report_shows_the_letters_that_a_wrong_encoding_would_spoil():
    source = ("word;clue\n" + "pen;kalem\n" * 10 + "light;ışık").encode("cp1254")
    file = load(source, encoding="cp1252", for_play=True)
    assert "look right? ýþýk" in word_report.report(file, translator("en"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("language", [None, "en", "ru", "de"])
@pytest.mark.parametrize("clue", ["👨‍🎨 ✅", "/ˈæp.əl/", "[ˈɹɪvə]", "a\u200bb\u00adc", "★★★", "~{ab~} +A=1;"])
def test_unicode_is_read_as_such_however_unlike_prose(clue, language, encoding):
    for text in (f"apple,{clue}\n", f"word,clue\napple,{clue}\ncafé,a place for coffee\nhouse,a home\n"):
        assert text_of(text.encode(encoding), language, None, "").text == text


@pytest.mark.parametrize("case", [str.lower, str.title, str.upper])
def test_cp1251_is_not_taken_for_koi8_in_any_case(case):
    text = case("берег\nветер\nгород\nосень\nпорог\nсолнце")
    assert text_of(text.encode("cp1251"), "ru", None, "") == (text, "cp1251")
