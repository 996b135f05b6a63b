"""From bytes to text or sheets, or the name of the format that they are in instead."""

import codecs
import re
from collections.abc import Sequence

from games.files.text import UNMARKED, WINDOWS, Decoded, decode
from games.files.workbook import Damaged, Row, TooLarge, parts_of, sheets_of
from games.words.languages import record
from games.words.reading.entries import Unreadable, shorten
from games.words.reading.letters import own_script
from games.words.reading.limits import MAX_COLUMNS, MAX_UNPACKED

_FORMATS = {
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "markup": rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table))",
    "image": rb"\x89PNG|\xff\xd8\xff[\xc0-\xef][\0-\x08]|\xff\xd8\xff\xe1..Exif|GIF8[79]a|RIFF....WEBP"
    rb"|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(?:hei|mif|avif)",
    "media": rb"ID3[\2-\4]|OggS\0|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1a\x45\xdf\xa3",
    "archive": rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd",
    "database": rb"SQLite format 3\0",
}
_PARTS = {"ppt/presentation.xml": "pptx", "Index/Document.iwa": "iwork"}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "charmap")
_HEAD = 4096


def text_of(source: bytes, language: str | None, encoding: str | None, sender: str) -> Decoded:
    for name, signature in _FORMATS.items():
        if re.match(signature, source[:_HEAD], re.DOTALL):
            raise Unreadable("unsupported", format=name)
    if encoding:
        codec = codec_named(encoding)
        try:
            return Decoded(source.decode(codec), codec)
        except UnicodeError as error:
            line = source.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Unreadable("wrong_encoding", encoding=codec, line=line) from None
    if decoded := decode(source, [*UNMARKED, *_offered(language, sender)]):
        return decoded
    raise Unreadable("encoding_needed")


def _offered(language: str | None, sender: str) -> list[str]:
    """A list in Latin letters may be in the code page of its clues, which the sender's language tells."""
    own, home = record(language or "en"), record(sender.lower().partition("-")[0])
    local = [] if home.code == "en" else home.encodings.split()[:1]  # much of the world has English phones
    others = local or (() if own.encodings and own_script(own.code) != "LATIN" else WINDOWS)
    # With KOI8 on offer, cp1251 in capitals is misread.
    return [
        name for name in (*others, *(own.encodings.split()[::-1] or WINDOWS)) if not name.startswith("koi8")
    ]


def workbook_of(source: bytes) -> dict[str, Sequence[Row]]:
    try:
        sheets = sheets_of(source, MAX_UNPACKED)
    except TooLarge:
        raise Unreadable("unpacked_too_large", limit=MAX_UNPACKED // 2**20) from None
    except Damaged:
        parts = parts_of(source)
        if parts and not any(part.startswith(("xl/", "content.xml")) for part in parts):
            other = next((name for part, name in _PARTS.items() if part in parts), "archive")
            anki = any(part.startswith("collection.anki") for part in parts)
            raise (Unreadable("anki") if anki else Unreadable("unsupported", format=other)) from None
        raise Unreadable("bad_workbook") from None
    if len(sheets) > MAX_COLUMNS:
        raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
    return sheets


def codec_named(name: str) -> str:
    try:
        codec = codecs.lookup(re.sub(r"(?i)^win-?(?=\d)", "cp", name.strip())).name
        if codec not in _NOT_FOR_FILES:
            "a".encode(codec)  # refuses the codecs that are not for text, such as zlib
            return codec
    except (LookupError, ValueError):
        pass
    raise Unreadable("unknown_encoding", encoding=shorten(name))
