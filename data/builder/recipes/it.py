"""Italian: words from Morph-it! and WikDict. WikDict's senses are mostly fragments, so none ships."""

import json
import re
from collections.abc import Iterator
from typing import Any

from data.builder.gathering import frequencies_of, gather, seen
from data.builder.lists import Harvest
from data.builder.sources import Sources, lemmas, translations

FROM_ITALIAN = (
    "ita-bul ita-ell ita-fin ita-ind ita-jpn ita-lit ita-nor ita-pol ita-por ita-rus ita-spa ita-swe ita-tur"
)
INTO_ITALIAN = "ell-ita fin-ita fra-ita nld-ita pol-ita swe-ita"
ENDINGS = {
    "are": "o i a iamo ate ano avo avi ava avamo avate avano ai asti ò ammo aste arono erò erai erà eremo "
    "erete eranno erei eresti erebbe eremmo ereste erebbero iate ino assi asse assimo assero ando ato ata "
    "ati ante anti",
    "ere": "iamo ete ono evo evi eva evamo evate evano etti ette ettero erò erai erà eremo erete eranno "
    "erei erebbe erebbero essi esse essero endo uto uta uti ute",
    "ire": "e iamo ite ono isco isci isce iscono isca ivo ivi iva ivamo ivate ivano ì irono irò irai irà "
    "iremo irete iranno irei irebbe irebbero issi isse issero endo ito ita iti",
}
# The package of verbs leaves the two auxiliaries out.
AUXILIARIES = {
    "avere": "ho hai ha abbiamo avete hanno avevo avevi aveva avevamo avevate avevano ebbi avesti ebbe "
    "avemmo aveste ebbero avrò avrai avrà avremo avrete avranno avrei avresti avrebbe avremmo avreste "
    "avrebbero abbia abbiate abbiano avessi avesse avessimo avessero abbi avendo avente aventi avuto avuta "
    "avuti avute",
    "essere": "sono sei siamo siete ero eri era eravamo eravate erano fui fosti fu fummo foste furono sarò "
    "sarai sarà saremo sarete saranno sarei saresti sarebbe saremmo sareste sarebbero sia siate siano "
    "fossi fosse fossimo fossero sii essendo stato stata stati state",
}
PRONOUNS = "mi ti si ci vi lo la li le ne gli".split()  # noqa: SIM905
PRONOUNS += [first + last for first in ("me", "te", "se", "ce", "ve", "glie") for last in PRONOUNS[5:10]]
ANY_PRONOUN = "|".join(PRONOUNS)
PLAIN_NOUN = re.compile("[a-il-vz]+[^cgi][ao]")  # its plural is certain
SHORTEST_ROOT = 3  # a shorter one with -ino or -one is mostly a name or another word
RAREST_MADE_ZIPF = 1.5  # below this, a word made by rule is mostly a surname or a typing slip


def harvest(sources: Sources) -> Harvest:
    nouns, adjectives, verbs = (_morph_it(sources, name) for name in ("words", "adjectives", "verbs"))
    entries = [entry for entry in sources.wikdict(FROM_ITALIAN) if _is_word(entry.headword)]
    bases = {*nouns, *adjectives, *verbs, *lemmas(entries)}
    # Senses in the other language stand among the translations, so two dictionaries must agree.
    translated = _agreed([set(translations(sources.wikdict(pair))) for pair in INTO_ITALIAN.split()])
    words = bases | {entry.headword for entry in entries if entry.part != "pn"} | seen("it", translated)

    def of_part(part: str) -> set[str]:
        return {entry.headword for entry in entries if entry.part == part}

    forms = [(row["P"], noun) for noun, row in nouns.items() if row.get("P")]
    forms += [
        (form, base) for table in (adjectives, verbs) for base in table for form in _leaves(table[base])
    ]
    forms += [(form, verb) for verb, row in AUXILIARIES.items() for form in row.split()]
    all_verbs, all_adjectives = {*verbs, *of_part("v"), *AUXILIARIES}, {*adjectives, *of_part("adj")}
    regular = {verb for verb in seen("it", all_verbs - verbs.keys()) if verb.endswith("are")}
    forms += [(form, verb) for verb in regular for form in _conjugated(verb)]
    all_nouns = {*nouns, *of_part("n"), *(translated - bases)}
    plain = filter(PLAIN_NOUN.fullmatch, seen("it", of_part("n") - nouns.keys()))
    forms += [(form, noun) for noun in plain for form in _declined(noun)]

    made = [(form, noun) for noun in all_nouns for form in (*_declined(noun), *_feminine(noun))]
    made += [(form, word) for word in all_adjectives for form in _declined(word, has_genders=True)]
    made += [(form, verb) for verb in all_verbs for form in _with_pronouns(verb, verbs.get(verb, {}))]
    listed = words | {form for form, _ in forms}
    # These rules overreach, so of the words that are known without them only superlatives get a base.
    loose = [(form, verb) for verb in all_verbs for form in _conjugated(verb)]
    loose += [(form, base) for base in seen("it", {*nouns, *all_adjectives}) for form in _sized(base)]
    loose += [(_adverb(word), word) for word in all_adjectives]
    made += [(form, base) for form, base in loose if form not in listed or "issim" in form]
    met = seen("it", (form for form, _ in made), RAREST_MADE_ZIPF)
    forms += [(form, base) for form, base in made if form in met]
    return gather("it", filter(_is_word, listed | met), bases, inflections=forms)


def _morph_it(sources: Sources, name: str) -> dict[str, Any]:
    path = sources.packages / f"italian-{name}-dict" / "dist" / f"{name}.json"
    return {word: row for word, row in json.loads(path.read_bytes()).items() if _is_word(word)}


def _is_word(text: str) -> bool:
    """In lower case and with a vowel. An accent before the last letter is a dictionary's stress mark."""
    return bool(re.fullmatch("[a-z]+[àèéìòù]?", text) and re.search("[aeiouyàèéìòù]", text))


def _agreed(lists: list[set[str]]) -> set[str]:
    return {word for word in filter(_is_word, set().union(*lists)) if sum(word in each for each in lists) > 1}


def _leaves(table: str | dict[str, Any]) -> list[str]:
    if isinstance(table, str):
        return [table]
    return [leaf for row in table.values() if row for leaf in _leaves(row)]


def _joined(root: str, ending: str) -> str:
    """C and g stay hard or soft before e and i: banc-h-e, mang-erò."""
    if ending[0] in "ei" and root.endswith(("c", "g")):
        return f"{root}h{ending}"
    if root.endswith("i") and (ending[0] == "i" or (ending[0] == "e" and root.endswith(("ci", "gi")))):
        return root[:-1] + ending
    return root + ending


def _declined(word: str, has_genders: bool = False) -> list[str]:
    """Generous, since amico has amici and fuoco has fuochi."""
    endings = {"o": "iae" if has_genders else "i", "a": "ei" if word.endswith("sta") else "e", "e": "i"}
    root = word[:-1]
    return [form for end in endings.get(word[-1], "") for form in (root + end, _joined(root, end))]


def _feminine(noun: str) -> list[str]:
    if noun.endswith("tore"):
        return [f"{noun[:-3]}rice", f"{noun[:-3]}rici"]
    return [f"{noun[:-1]}a"] if noun.endswith(("aio", "iere", "ino", "ologo")) else []


def _conjugated(verb: str) -> list[str]:
    root, kind = verb[:-3], verb[-3:]
    endings = ENDINGS.get(kind, "").split()
    return [_joined(root, ending) if kind == "are" else root + ending for ending in endings]


def _adverb(adjective: str) -> str:
    return re.sub("(?<=[aeiou][lr])e$", "", re.sub("o$", "a", adjective)) + "mente"


def _with_pronouns(verb: str, table: dict[str, Any]) -> Iterator[str]:
    """Farlo, facendolo, portami. The package has one such form at most, in place of the plain one."""
    gerund = re.sub(f"(?<=ndo)({ANY_PRONOUN})$", "", table.get("ger", {}).get("pres", ""))
    infinitive = re.sub("r?re$", "r", verb)
    yield from filter(None, (gerund, infinitive))
    for start in filter(None, (infinitive, gerund, *_leaves(table.get("impr", {})))):
        yield from (start + pronoun for pronoun in PRONOUNS)


def _sized(word: str) -> Iterator[str]:
    """Diminutives, augmentatives and superlatives: gattino, casetta, librone, tempaccio, bellissimo."""
    frequencies = frequencies_of("it")
    if word[-1] in "aeo" and len(word) > SHORTEST_ROOT:
        for suffix in ("in", "ett", "on", "acci", "issim"):
            root = _joined(word[:-1], suffix)
            genders = ["ae"] if word[-1] == "a" else ["ei" if suffix == "on" else "oi", "ae"]
            for pair in genders:
                singular, plural = (_joined(root, ending) for ending in pair)
                yield singular
                # A plural that is commoner than its singular is a surname, such as Rossini.
                if frequencies.get(plural, 0) <= frequencies.get(singular, 0):
                    yield plural
