"""From bytes to text, or the name of the format that they are in instead."""

import codecs
import re
from dataclasses import dataclass

from games.words.reading.legacy import likely_encodings
from games.words.reading.result import Unreadable, shorten

_FORMATS = {
    "xls": rb"\xd0\xcf\x11\xe0\xa1\xb1",
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "markup": rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table))",
    "image": rb"\x89PNG|\xff\xd8\xff[\xc0-\xef][\0-\x08]|\xff\xd8\xff\xe1..Exif|GIF8[79]a|RIFF....WEBP"
    rb"|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(?:hei|mif|avif)",
    "media": rb"ID3[\2-\4]|OggS\0|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1a\x45\xdf\xa3",
    "archive": rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd",
    "database": rb"SQLite format 3\0",
}
_BOMS = {  # UTF-32 first: its mark begins with that of UTF-16
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-8": codecs.BOM_UTF8,
}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "charmap")
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1b]")
_HEAD = 4096


@dataclass(frozen=True, slots=True)
class Reading:
    encoding: str
    sample: str = ""
    errors: str = "replace"  # a damaged word is then skipped and reported

    def decode(self, source: bytes) -> str:
        try:
            return source.decode(self.encoding, self.errors)
        except UnicodeError as error:
            line = source.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Unreadable("wrong_encoding", encoding=self.encoding, line=line) from None


def refuse_other_formats(source: bytes) -> None:
    for name, signature in _FORMATS.items():
        if re.match(signature, source[:_HEAD], re.DOTALL):
            raise Unreadable("unsupported", format=name)


def readings(source: bytes, language: str | None, encoding: str | None) -> list[Reading]:
    """The encodings that the file may well be in, likeliest first."""
    named = codec_named(encoding) if encoding else None
    for name, mark in _BOMS.items():
        if source.startswith(mark):
            return [Reading(name)]
    wide = _wide_encoding(source)
    if named:
        return [Reading(wide if wide and wide.startswith(named) else named, errors="strict")]
    if wide:
        return [Reading(wide)]
    head = source[:_HEAD].rstrip(b"\0").decode("latin-1")
    if len(_CONTROL.findall(head)) > 1 + len(head) // 100:
        raise Unreadable("binary")
    if _is_utf8(source):
        return [Reading("utf-8")]
    if likely := likely_encodings(source, language):
        return [Reading(name, sample) for name, sample in likely]
    raise Unreadable("encoding_needed")


def codec_named(name: str) -> str:
    try:
        codec = codecs.lookup(re.sub(r"(?i)^win-?(?=\d)", "cp", name.strip())).name
        if codec not in _NOT_FOR_FILES:
            "a".encode(codec)  # refuses the codecs that are not for text, such as zlib
            return codec
    except (LookupError, ValueError):
        pass
    raise Unreadable("unknown_encoding", encoding=shorten(name))


def _wide_encoding(source: bytes) -> str | None:
    """UTF-16 or UTF-32 with no mark. Alphabets lie low in Unicode, so their high bytes are small."""
    head = source[:_HEAD]
    if not _CONTROL.search(head.decode("latin-1")):
        return None
    for name in list(_BOMS)[:4]:
        text = head.decode(name, "replace").rstrip("\0")
        if text and not _CONTROL.search(text) and sum(char < "\u2200" for char in text) >= 0.8 * len(text):
            return name
    return None


def _is_utf8(source: bytes) -> bool:
    """True also of a file that was cut short, or has a stray byte among many sound letters."""
    text = source.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - source.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return sound >= 4 * damaged
