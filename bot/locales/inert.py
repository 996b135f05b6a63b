"""Keeping users' text plain. Telegram makes a live link of whatever looks like one, except in code."""

import re
import unicodedata

JOINER = "\u2060"  # has no width, and ends a link
STAND_IN = "?"

_FILE_ENDINGS = "txt|csv|tsv|xlsx?|ods|json|docx?|pdf"  # no domain ends so
# A quick test that rules out most text before the slow pattern runs.
_SUSPECT = re.compile(r"[/@#$.+]|\d[ -]*\d[ -]*\d")
_LINK_STARTS = re.compile(
    rf"""
      (?<![^\W_])/(?=[A-Za-z0-9_])                       # a command
    | [@#](?=[^\s{JOINER}]) | \$(?=[A-Z0-9])             # a mention, an address or a tag
    | (?<=\S)\.(?=[^\W\d_][^\s.])(?!(?:{_FILE_ENDINGS})\b) # a domain
    | (?<=\d)\.(?=\d+\.\d+\.\d)                          # an IP address
    | :(?=//)
    | \d(?=(?:[ -]*\d){{12}}) | \+(?=\d(?:[ ()-]*\d){{6}}) # a bank card or a phone number
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(r"<(code|pre)\b.*?</\1>|<a [^>]*>", re.DOTALL)
# Letters and symbols that are drawn as nothing: Hangul fillers, blank Braille, and the like.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159")


def defused(text: str) -> str:
    return _LINK_STARTS.sub(rf"\g<0>{JOINER}", text) if _SUSPECT.search(text) else text


def exact_in_code(markup: str) -> str:
    """The markup without joiners inside code, since a tap copies code and it must hold nothing hidden."""
    return _LITERAL.sub(lambda found: found[0].replace(JOINER, ""), markup) if JOINER in markup else markup


def _is_seen(character: str) -> bool:
    kind = unicodedata.category(character)  # an unassigned one may be an emoji that is newer than Python
    return kind[0] not in "MZ" and kind not in ("Cc", "Cf") and character not in _BLANKS


def visible(text: str) -> str:
    """The text, or a stand-in if it has characters and none of them shows."""
    return text if text.isascii() or text.isspace() or any(map(_is_seen, text)) else STAND_IN
