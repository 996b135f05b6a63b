"""What the heading of a column says about it."""

import re
from collections.abc import Sequence
from itertools import islice

from games.words.alphabet import lower_case
from games.words.contents import FULL_FORM
from games.words.reading.languages import language_named
from games.words.reading.limits import MAX_COLUMNS
from games.words.reading.sampling import LINE_START, SHORT_TEXT

_WORDS = """
    word words wordlist headword term terms lemma vocabulary vocab spelling spellings answer answers
    слово слова термин лемма ответ словарь slovo slova slovíčko slovíčka ord ordet từ wort wörter
    mot mots palabra palabras palavra parola słowo woord sana kelime vokabel vokabeln wortschatz
    begriff vocabulaire vocabulario término terme vocabolo vocábulo słówko słówka wyraz woorden
    лексика palavras parole kelimeler sözcük hanzi simplified 汉字 单词 词语 単語 단어"""
# In order of preference.
_CLUES = """
    clue clues hint hints подсказка подсказки підказка nápověda ledetråd gợi_ý hinweis indice pista
    hinweise tipp indices pistas dica dicas indizio wskazówka podpowiedź aanwijzing
    definition definitions meaning определение значение толкование definice význam definisjon betydning
    định_nghĩa nghĩa bedeutung définition definición description описание translation translations
    перевод переклад překlad oversettelse bản_dịch übersetzung traduction traducción traduzione tradução
    tłumaczenie vertaling översättning significado significato signification sens znaczenie betekenis
    erklärung explanation gloss definicja definitie definição definizione opis omschrijving beschreibung
    descripción descrição descrizione значення тлумачення опис
    ipucu tanım tanim anlam anlamı anlami çeviri"""
# Columns that tell about a word, though their cells may be words too.
_NOTES = """
    # № no nr n id number номер count frequency freq rank частота количество length длина level уровень
    pos part_of_speech часть_речи type тип category категория topic тема tag tags gender род note notes
    comment comments примечание комментарий example пример transcription транскрипция date дата week
    неделя unit lesson урок difficulty сложность examples example_sentence sentence beispiel beispielsatz
    exemple ejemplo esempio exemplo przykład voorbeeld примеры pronunciation ipa aussprache prononciation
    pronunciación произношение article artikel artículo articolo артикль plural pluriel genus genre
    género wortart chapter kapitel lektion page seite audio image romaji romanization transliteration
    cefr past_simple simple_past past_tense past_participle perfekt präteritum partizip participe_passé
    participio feminine féminin femenino pinyin 拼音 音标 phonetic phonetics transkription wymowa
    phiên_âm word_type word_class nature"""
_OTHERS = "first second third name text value item front back question название вопрос vorderseite rückseite"
_FIELDS = "name nom nombre nome naam datum fecha data class classe klasse clase teacher имя класс"
_SECTIONS = """
    noun nouns verb verbs adjective adjectives adverbs phrases expressions nomen substantive verben adjektive
    noms verbes adjectifs sustantivos verbos adjetivos nomi verbi aggettivi
    существительные глаголы прилагательные"""


def _listed(names: str) -> list[str]:
    return [name.replace("_", " ") for name in names.split()]


WORDS = frozenset([*_listed(_WORDS), "word list", "từ vựng", "список слов"])
CLUES = _listed(_CLUES)
NOTES = frozenset(_listed(_NOTES))
TOTALS = ("Total", "TOTAL", "Total:", "Итого", "ИТОГО", "Итого:")
_KNOWN = WORDS | {FULL_FORM} | {*CLUES} | NOTES | {*_listed(_OTHERS)}


def spelt(heading: str) -> str:
    """A heading as it is compared: `Part_of_Speech:` is `part of speech`."""
    text = lower_case(heading[:LINE_START], "en").replace("_", " ")
    return " ".join(text.strip("\ufeff*:.\"' ").split())


def _stem(heading: str) -> str:
    return re.sub(r" ?\(.*\)$| ?\d+$|^# ?(?=\w)", "", spelt(heading).replace("-", " "))


def is_known(heading: str) -> bool:
    return _stem(heading) in _KNOWN or language_named(_stem(heading)) is not None


def is_field(line: str) -> bool:
    """A worksheet's line such as `Name: ____` or `Example: The cat sat.`"""
    label, colon, _ = line[:SHORT_TEXT].partition(":")
    return bool(colon) and label[:1].isupper() and (is_note(label) or _stem(label) in _FIELDS.split())


def is_section(heading: str) -> bool:
    return _stem(heading).rpartition(" ")[2] in _SECTIONS.split()


def is_telling(heading: str) -> bool:
    """Whether this heading alone suggests that its row is a header."""
    return _stem(heading) in WORDS or _stem(heading) in CLUES


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is a header by its names alone."""
    filled = list(islice(filter(None, cells), MAX_COLUMNS))
    if len(filled) > 1 and all(map(is_known, filled)):
        named = [language_of(cell) for cell in filled]
        return not named[0] or len(set(named)) > 1  # `Spanish,español` is a word and its translation
    return 2 * sum(map(is_known, filled)) > len(filled) and any(map(is_telling, filled))


def word_rank(heading: str) -> int:
    """2 for `Word`, 1 for `English word`, else 0."""
    stem = _stem(heading)
    return 2 if stem in WORDS else int(clue_rank(heading) is None and not WORDS.isdisjoint(stem.split()))


def clue_rank(heading: str) -> int | None:
    """Lower for a better source of clues, and None for no source."""
    stem = _stem(heading)
    return min((CLUES.index(name) for name in (stem, *stem.split()) if name in CLUES), default=None)


def language_of(heading: str) -> str | None:
    """`de` for `German`, `German word` and `DE`."""
    stem = _stem(heading)
    names = (stem, *(word for word in re.findall(r"\w+", spelt(heading)) if len(word) > 3))
    return next(filter(None, map(language_named, names)), None)


def is_note(heading: str) -> bool:
    return _stem(heading) in NOTES
