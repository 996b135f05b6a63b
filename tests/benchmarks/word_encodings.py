"""How often short lists are decoded rightly: python -m tests.benchmarks.word_encodings

The lists have 2 to 40 shipped words or, in other languages, words from Unicode's names of places and
languages. A quarter are English words with clues in the language.
"""

import re
from collections import Counter
from random import Random

from babel import Locale

from games.words import shipped
from games.words.languages import record
from games.words.reading.decoding import text_of
from games.words.reading.entries import Unreadable

SHIPPED = ("ru", "de", "fr", "es", "pt", "pl", "nl")
LANGUAGES = [*SHIPPED, "it", "sv", "cs", "hu", "lt", "tr", "uk", "el", "he", "ja", "ko"]
LISTS = 200  # for each language


def vocabulary(language, rng):
    if language in ("en", *SHIPPED):
        answers = [word for shelf in shipped.shipped(language).answer_shelves.values() for word in shelf]
        return [shipped.spelling(language, word) for word in rng.sample(answers, 400)]
    names = " ".join([*Locale(language).languages.values(), *Locale(language).territories.values()])
    return sorted(set(re.findall(r"[^\W\d_]{2,}", names.lower())))


def lists(language, english, rng):
    """Each list's text, and the language of its words."""
    known = vocabulary(language, rng)
    known += [word for word in known if not word.isascii()]
    for _ in range(LISTS // 4):
        words = rng.sample(known, rng.choice((2, 3, 5, 8, 12, 20, 40)))
        yield "\r\n".join(words), language
        yield "\r\n".join(f"{word.title()};{rng.choice(english)}" for word in words), language
        yield "\r\n".join(f"{word},{' '.join(rng.sample(known, 3))}" for word in words), language
        yield "\r\n".join(f"{rng.choice(english)} - {word}" for word in words), "en"


def outcome(text, encoding, language, sender):
    try:
        return "right" if text_of(text.encode(encoding), language, None, sender).text == text else "misread"
    except Unreadable:
        return "refused"


def main():
    rng, tally = Random(0), {}
    english = vocabulary("en", rng)
    for home in LANGUAGES:
        windows = record(home).encodings.split()[0]
        for text, language in lists(home, english, rng):
            if text.isascii() or b"?" in text.encode(windows, "replace"):
                continue
            for known, given, sender in (
                ("language and sender", language, home),
                ("sender", None, home),
                ("language", language, ""),
                ("neither", None, ""),
            ):
                capitals = text.upper().encode(windows, "replace").decode(windows)
                for name, written, encoding in (
                    ("UTF-8", text, "utf-8"),
                    ("Windows", text, windows),
                    ("capitals", capitals, windows),
                ):
                    tally.setdefault((known, name), Counter())[outcome(written, encoding, given, sender)] += 1
    print(f"{'known':21}{'saved as':10}{'right':>7}{'misread':>9}{'refused':>9}")
    for (known, name), count in tally.items():
        print(f"{known:21}{name:10}{count['right']:7}{count['misread']:9}{count['refused']:9}")


if __name__ == "__main__":
    main()
