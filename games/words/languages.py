"""One record for each language.

Whether a language has shipped words or screens follows from the folders in `data/` and `bot/locales/`.
"""

import unicodedata
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Language:
    """Where a field holds several values, spaces separate them, `_` is a space and `a>b` a replacement."""

    code: str
    name: str = ""  # in the language itself
    letters: str = ""  # as words are spelt, in lower case and in alphabetical order
    keyboard: str = ""  # rows of the letters for play; an accent that is not here is dropped in play
    names: str = ""  # further ones that a table's heading may have, besides those that Unicode knows
    respelt: str = ""  # letters that lists never store
    dotless_i: bool = False
    played_as: str = ""  # letters that are others in play, besides losing an accent
    articles: str = ""  # and whatever else a dictionary puts before a word, such as `to`
    encodings: str = ""  # those in use before Unicode
    reflexives: str = ""  # these may stand before a verb or after it
    prefixes: str = ""  # of separable verbs, which lists mark off: `an|rufen`
    set_phrases: str = ""  # beginnings that only look like an article or an alternative
    aliases: str = ""  # codes that people use for it
    relatives: str = ""  # codes of languages that have the same letters
    in_latin: str = ""  # the language whose letters it has when it is written in Latin ones
    closed: bool = False  # takes no further letters, and is presumed of any list that these letters spell
    finals: str = ""  # the forms that letters take at the end of a word
    tones: str = ""  # marks that may sit on either vowel of `oa`, `oe` and `uy`


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


_LATIN = _span("a", "z")
_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_WESTERN = "cp1252 mac-roman"
_CENTRAL = "cp1250 iso-8859-2 cp852"
_CYRILLIC = "cp1251 mac-cyrillic iso-8859-5"
_STRESSED = "á>а é>е ó>о ý>у à>а è>е ò>о ѐ>е ѝ>и"  # textbooks mark stress with Latin vowels too
_TONES = "\u0300\u0309\u0303\u0301\u0323"
_VIETNAMESE = "".join(
    unicodedata.normalize("NFC", letter + tone)
    for letter in "aăâbcdđeêghiklmnoôơpqrstuưvxy"
    for tone in ["", *(_TONES if letter in "aăâeêioôơuưy" else "")]
)
_HIRAGANA, _KATAKANA = _span("ぁ", "ゖ"), _span("ァ", "ヶ")

# Babel leaves out CLDR's alphabets. Menus offer languages in this order, and so do questions.
_ALL = (
    Language(
        "en",
        "English",
        _LATIN,
        _QWERTY,
        names="anglicky англ eng angol engleza engleski angleščina anglų angļu inglise englanti engelsk "
        "αγγλικά אנגלית الإنجليزية 英語 영어 inggris",
        encodings="cp1252",
        closed=True,
        articles="a an the to",
        set_phrases="a_lot a_few a_little a_bit to_and and/or",
    ),
    Language(
        "ru",
        "Русский",
        "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        "йцукенгшщзхъ фывапролджэ ячсмитьбю",
        names="рус rus",
        respelt="ё>е",
        played_as=_STRESSED,
        encodings=f"{_CYRILLIC} koi8-r cp866",
        closed=True,
    ),
    Language(
        "de",
        "Deutsch",
        "aäbcdefghijklmnoöpqrsßtuüvwxyz",
        "qwertzuiopü asdfghjklöä yxcvbnm",
        names="německy",
        played_as="ß>ss",
        encodings=_WESTERN,
        articles="der die das ein eine r e s etw. jdn. jdm. jmdn. jmdm. etw jdn jdm jmdn jmdm",
        reflexives="sich",
        prefixes="ab an auf aus bei ein fern her hin los mit nach statt teil um vor weg zu zurück zusammen",
        set_phrases="ein_bisschen ein_paar ein_wenig das_ist das_heißt",
    ),
    Language(
        "fr",
        "Français",
        "aàâæbcçdeéèêëfghiîïjklmnoôœpqrstuùûüvwxyÿz",
        "azertyuiop qsdfghjklm wxcvbn",
        played_as="œ>oe æ>ae",
        encodings=_WESTERN,
        articles="le la les l' un une des du de_la de_l'",
        reflexives="se s'",
        set_phrases="s'il un_peu",
    ),
    Language(
        "es",
        "Español",
        "aábcdeéfghiíjklmnñoópqrstuúüvwxyz",
        "qwertyuiop asdfghjklñ zxcvbnm",
        names="castellano",
        encodings=_WESTERN,
        articles="el la los las un una unos unas",
        set_phrases="un_poco",
    ),
    Language(
        "pt",
        "Português",
        "aáâãàbcçdeéêfghiíjklmnoóôõpqrstuúvwxyz",
        _QWERTY,
        encodings=_WESTERN,
        articles="o a os as um uma",
        set_phrases="um_pouco o_que",
    ),
    Language(
        "it",
        "Italiano",
        "aàbcdeèéfghiìjklmnoòpqrstuùvwxyz",
        _QWERTY,
        encodings=_WESTERN,
        articles="il lo la i gli le l' un uno una un'",
        set_phrases="un_po",
    ),
    Language(
        "cs",
        "Čeština",
        "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž",
        names="česky",
        encodings=_CENTRAL,
        reflexives="se si",
        aliases="cz",
    ),
    Language(
        "nb",
        "Norsk bokmål",
        _LATIN + "æøå",
        names="norsk",
        encodings=_WESTERN,
        articles="en ei et å",
        reflexives="seg",
        aliases="no nor",
        relatives="nn",
    ),
    Language("da", "Dansk", _LATIN + "æøå", encodings=_WESTERN, articles="en et at", reflexives="sig"),
    Language("sv", "Svenska", _LATIN + "åäö", encodings=_WESTERN, articles="en ett att", reflexives="sig"),
    Language("fi", "Suomi", _LATIN + "åäö", encodings=_WESTERN),
    Language(
        "pl",
        "Polski",
        "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż",
        f"{_QWERTY} ąćęłńóśźż",
        encodings=_CENTRAL,
        reflexives="się",
    ),
    Language(
        "nl",
        "Nederlands",
        "abcdeéèëfghiïjklmnoöpqrstuüvwxyz",
        _QWERTY,
        encodings=_WESTERN,
        articles="de het een",
        reflexives="zich",
        set_phrases="een_beetje",
    ),
    Language(
        "sk",
        "Slovenčina",
        "aáäbcčdďeéfghiíjklĺľmnňoóôpqrŕsštťuúvwxyýzž",
        encodings=_CENTRAL,
        reflexives="sa si",
    ),
    Language("hu", "Magyar", "aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz", encodings=_CENTRAL, articles="a az"),
    Language(
        "ro",
        "Română",
        "aăâbcdefghiîjklmnopqrsștțuvwxyz",
        respelt="ş>ș ţ>ț",
        encodings=f"{_CENTRAL} iso-8859-16",
        articles="un o a",
        reflexives="se",
    ),
    Language(
        "tr",
        "Türkçe",
        "abcçdefgğhıijklmnoöprsştuüvyz",
        "ertyuıopğü asdfghjklşi zcvbnmöç",
        dotless_i=True,
        encodings="cp1254",
    ),
    Language(
        "hr",
        "Hrvatski",
        "abcčćdđefghijklmnoprsštuvzž",
        encodings=_CENTRAL,
        reflexives="se",
        aliases="sh",
        relatives="bs",
    ),
    Language("sl", "Slovenščina", "abcčdefghijklmnoprsštuvzž", encodings=_CENTRAL, reflexives="se"),
    Language("lt", "Lietuvių", "aąbcčdeęėfghiįyjklmnoprsštuųūvzž", encodings="cp1257"),
    Language("lv", "Latviešu", "aābcčdeēfgģhiījkķlļmnņoprsštuūvzž", encodings="cp1257"),
    Language("et", "Eesti", "abdefghijklmnoprsšzžtuvõäöü", encodings="cp1252 cp1257"),
    Language("is", "Íslenska", "aábdðeéfghiíjklmnoóprstuúvxyýþæö", encodings=_WESTERN, articles="að"),
    Language("az", "Azərbaycan", "abcçdeəfgğhxıijkqlmnoöprsştuüvyz", dotless_i=True),
    Language("eo", "Esperanto", "abcĉdefgĝhĥijĵklmnoprsŝtuŭvz"),
    Language("la", "Latina", "aābcdeēfghiījklmnoōpqrstuūvwxyȳz", _QWERTY, names="latein latin"),
    Language("vi", "Tiếng Việt", _VIETNAMESE, encodings="cp1258", tones=_TONES),
    Language(
        "uk",
        "Українська",
        "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
        "йцукенгшщзхї фівапролджє ґячсмитьбюʼ",
        played_as=f"'>ʼ i>і í>і ï>ї {_STRESSED}",
        encodings=f"{_CYRILLIC} koi8-u",
        aliases="ua",
    ),
    Language(
        "be",
        "Беларуская",
        "абвгдеёжзійклмнопрстуўфхцчшыьэюя",
        "йцукенгшўзхʼ фывапролджэ ячсмітьбюё",
        played_as=f"'>ʼ i>і í>і {_STRESSED}",
        encodings=_CYRILLIC,
    ),
    Language(
        "bg",
        "Български",
        "абвгдежзийклмнопрстуфхцчшщъьюя",
        played_as=_STRESSED,
        encodings=_CYRILLIC,
        reflexives="се",
    ),
    Language(
        "sr", "Српски", "абвгдђежзијклљмнњопрстћуфхцчџш", encodings=f"{_CYRILLIC} cp1250", in_latin="hr"
    ),
    Language("mk", "Македонски", "абвгдѓежзѕијклљмнњопрстќуфхцчџш", encodings=_CYRILLIC),
    Language("kk", "Қазақ тілі", "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"),
    Language(
        "el",
        "Ελληνικά",
        "αάβγδεέζηήθιίϊΐκλμνξοόπρστυύϋΰφχψωώ",
        "ερτυθιοπ ασδφγηξκλ ζχψωβνμ",
        encodings="cp1253 iso-8859-7",
        articles="ο η το οι τα ένας μια μία ένα",
    ),
    Language(
        "he",
        "עברית",
        "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
        "קראטופ שדגכעיחל זסבהנמצת",
        played_as="ך>כ ם>מ ן>נ ף>פ ץ>צ",
        finals="כ>ך מ>ם נ>ן פ>ף צ>ץ",
        encodings="cp1255",
    ),
    Language(
        "ar",
        "العربية",
        "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
        "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ",
        played_as="ٱ>ا ی>ي ک>ك",
        encodings="cp1256",
    ),
    Language(
        "fa",
        "فارسی",
        "آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
        "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپو",
        names="farsi",
        played_as="ي>ی ى>ی ك>ک ة>ه ۀ>ه",
        encodings="cp1256",
    ),
    Language("hy", "Հայերեն", "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքևօֆ"),
    Language("ka", "Ქართული", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ"),
    Language(
        "ja",
        "日本語",
        f"{_HIRAGANA}{_KATAKANA}ー",
        f"{_HIRAGANA}ー",
        aliases="jp",
        encodings="cp932 euc-jp",
        played_as=" ".join(map(">".join, zip(_KATAKANA, _HIRAGANA, strict=True))),
    ),
    Language(  # played by the keys that type a syllable
        "ko",
        "한국어",
        "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅛㅜㅠㅡㅣ",
        encodings="cp949",
        played_as="ㅘ>ㅗㅏ ㅙ>ㅗㅐ ㅚ>ㅗㅣ ㅝ>ㅜㅓ ㅞ>ㅜㅔ ㅟ>ㅜㅣ ㅢ>ㅡㅣ ㄳ>ㄱㅅ ㄵ>ㄴㅈ ㄶ>ㄴㅎ "
        "ㄺ>ㄹㄱ ㄻ>ㄹㅁ ㄼ>ㄹㅂ ㄽ>ㄹㅅ ㄾ>ㄹㅌ ㄿ>ㄹㅍ ㅀ>ㄹㅎ ㅄ>ㅂㅅ",
    ),
)

RECORDS = {language.code: language for language in _ALL}
_RELATIVES = {code: replace(own, code=code, name=code) for own in _ALL for code in own.relatives.split()}


def record(code: str) -> Language:
    """A list may be in a language that has no record. It then gets an empty one."""
    return RECORDS.get(code) or _RELATIVES.get(code) or Language(code, code)


def replacements(field: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in field.split())


def values(field: str) -> list[str]:
    return [value.replace("_", " ") for value in field.split()]
