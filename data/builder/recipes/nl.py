"""Dutch: words from OpenTaal, and lemmas and senses from WikDict."""

import re

from wordfreq import zipf_frequency

from data.builder.gathering import gather, seen
from data.builder.lists import Harvest
from data.builder.sources import Sources, lemmas, voted_senses

DICTIONARIES = (
    "nld-spa nld-rus nld-swe nld-por nld-pol nld-fin nld-bul nld-ell nld-lat nld-ita nld-lit nld-ind"
)
RAREST_PLACE_ZIPF = 2.0
NAME_GAP = 0.5  # in Zipf; Gerrits is that much commoner than Gerritse, as no adjective is than its -e form
CONSONANT = "[^aeiou]"
UNSTRESSED_PREFIX = re.compile("be|er|ge|her|ont|ver")
SEPARABLE_PREFIX = re.compile(
    "aan|achter|af|bij|door|in|mee|na|om|onder|op|over|samen|terug|toe|uit|vast|voor|weg"
)


def harvest(sources: Sources) -> Harvest:
    listed = set(sources.word_list("dutch"))
    words = set(filter(str.islower, listed))
    entries = sources.wikdict(DICTIONARIES)

    def is_dutch(line: str) -> bool:
        """Senses and translations are both numbered here, so only their words tell them apart."""
        found = re.findall(r"[^\W\d]+", line.lower())
        return "[" not in line and len(found) > 1 and sum(word in words for word in found) >= 0.8 * len(found)

    bases = set(filter(str.islower, lemmas(entries)))
    inflections = [
        (form, entry.headword)
        for entry in entries
        if entry.part in INFLECTED and entry.headword.isalpha()
        for form in INFLECTED[entry.part](entry.headword)
    ]
    # OpenTaal lists only some of the diminutives that people use.
    small = seen("nl", (form for form, _ in inflections if form.islower() and form.endswith(("je", "jes"))))
    senses = voted_senses(entries, is_dutch)
    return gather("nl", words | small | _of_places(listed), bases, senses, inflections=inflections)


def _of_places(listed: set[str]) -> set[str]:
    """Languages, adjectives of place and inhabitants have a capital: Duits, Duitse, Duitser, Italiaan."""
    capitalised = {word for word in listed if word.istitle()}
    adjectives = {
        word
        for word in capitalised
        if word.endswith(("s", "sch")) and f"{word}e" in capitalised
        if zipf_frequency(f"{word}e", "nl") >= max(RAREST_PLACE_ZIPF, zipf_frequency(word, "nl") - NAME_GAP)
    }
    found = {word + ending for word in adjectives for ending in ("", "e", "er", "ers")}
    for stem in (re.sub("s(ch)?$", "", word) for word in adjectives):
        found |= {stem + ending for ending in ("er", "ers", "mer", "mers", "enaar", "enaren")}
        if stem.endswith("aan"):
            found |= {stem, f"{_open(stem)}en"}
    return found & capitalised


def _open(stem: str) -> str:
    """A stem as it is spelt before an ending that begins with a vowel: boom, bom-en; kat, katt-en."""
    if re.search(f"{CONSONANT}[aeiou]{CONSONANT}$", f"-{stem}") and stem[-1] not in "wx":
        return stem + stem[-1]
    return re.sub(rf"([aeou])\1(?={CONSONANT}$)", r"\1", stem)


def _before_vowel(stem: str) -> set[str]:
    """The spelling rules have exceptions, so this is generous, and the word list sorts it out."""
    opened = _open(stem)
    return {opened, re.sub("f$", "v", re.sub("s$", "z", opened))} | (
        {stem} if re.search("(el|er|em|en|ig|ik)$", stem) and len(stem) > 4 else set()
    )


def _noun_forms(noun: str) -> list[str]:
    plurals = [f"{stem}en" for stem in _before_vowel(noun)] + [f"{noun}s", re.sub("heid$", "heden", noun)]
    if noun.endswith("e"):
        plurals += [f"{noun}n", f"{noun}ën", f"{noun[:-1]}ën"]
    if re.search("[aou]$", noun):
        small = [f"{noun}{noun[-1]}tje", f"{noun}tje"]
    elif re.search("([eiwlnr]|ij)$", noun):
        small = [f"{noun}tje", f"{_open(noun)}etje"]
    else:
        small = [f"{noun}pje" if noun.endswith("m") else f"{noun}je", re.sub("ng$", "nkje", noun)]
        small += [f"{_open(noun)}etje"]
    return plurals + [form + plural for form in small if form != noun for plural in ("", "s")]


def _adjective_forms(adjective: str) -> list[str]:
    stems = _before_vowel(adjective) | ({f"{adjective}d"} if adjective.endswith("r") else set())
    return [stem + ending for stem in stems for ending in ("e", "er", "ere")] + [
        adjective + ending for ending in ("st", "ste")
    ]


def _verb_forms(verb: str) -> list[str]:
    """Those of a weak verb. The labels have the strong ones."""
    root = verb.removesuffix("en")
    stems = {re.sub(r"(.)\1$", r"\1", root)}
    if re.search(f"{CONSONANT}[aeou]{CONSONANT}$", f"-{root}"):
        lengthened = root[:-1] + root[-2:]
        stems = {lengthened, root} if re.search("[aeiou].*e[lmnr]$", root) else {lengthened}
    past = "t" if re.search("([tkfspx]|ch)$", root) else "d"
    forms = [f"{verb}d", f"{verb}de"]
    for stem in (re.sub("v$", "f", re.sub("z$", "s", stem)) for stem in stems):
        participle = stem.removesuffix(past) + past
        forms += [
            stem,
            f"{stem}t",
            f"{stem}{past}e",
            f"{stem}{past}en",
            f"ge{participle}",
            f"ge{participle}e",
        ]
        if UNSTRESSED_PREFIX.match(stem):
            forms.append(participle)
        elif separable := SEPARABLE_PREFIX.match(stem):
            forms.append(f"{separable[0]}ge{participle[separable.end() :]}")
    return forms


INFLECTED = {"n": _noun_forms, "adj": _adjective_forms, "v": _verb_forms}
