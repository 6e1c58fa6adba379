"""Bytes to text, by content and never by locale."""

import codecs

from prgate.core.errors import PrgateError
from prgate.core.record import Record
from prgate.core.regex import Regex

_BOMS = ((codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be"))
_UNREADABLE = Regex("[\0\ud800-\udfff]")
_LINE_END = Regex(r"\r\n|\r|\n")


class Saved(Record):
    """Text with the way it was saved, so that an edit can leave all other bytes alone."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        if self.encoding == "cp1252":
            # Markdown renders a character reference, so text that cp1252 lacks is not lost.
            return codecs.charmap_encode(text, "xmlcharrefreplace", codecs.charmap_build(_cp1252()))[0]
        return self.bom + text.encode(self.encoding)


def read_saved(data: bytes, name: str) -> Saved:
    """UTF-8 with or without a BOM, UTF-16 with one, else cp1252. `name` is for the error."""
    bom, encoding = next(((bom, encoding) for bom, encoding in _BOMS if data.startswith(bom)), (b"", "utf-8"))
    try:
        saved = Saved(data[len(bom) :].decode(encoding), encoding, bom)
    except UnicodeDecodeError:
        if bom:
            raise PrgateError(f"{name} is marked as {encoding.upper()} but is not", "save it as UTF-8") from None
        saved = Saved(_from_cp1252(data), "cp1252")
    if "\0" in saved.text:
        raise PrgateError(f"{name} is binary, or UTF-16 without a byte order mark", "give a text file saved as UTF-8")
    return saved


def decode(data: bytes, name: str) -> str:
    return read_saved(data, name).text


def decode_mixed(data: bytes) -> str:
    """For diffs and git's output, whose lines come from files in different encodings. It never fails."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.removeprefix(codecs.BOM_UTF8).decode()
    except UnicodeDecodeError:
        return "\n".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).split(b"\n")))


def normalise(text: str) -> str:
    """Text as the rules read it: no BOM, LF line ends, and U+FFFD for NUL and lone surrogates."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        if b"\0" not in text.encode():
            return text
    except UnicodeEncodeError:
        pass
    return _UNREADABLE.sub("\ufffd", text)


def line_ends(text: str) -> list[str]:
    return _LINE_END.findall(text)


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return _from_cp1252(line)


def _from_cp1252(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", _cp1252())[0]


def _cp1252() -> str:
    """The code page as Windows reads it: its five unassigned bytes are control characters, not errors."""
    from encodings.cp1252 import decoding_table

    return "".join(chr(byte) if char == "\ufffe" else char for byte, char in enumerate(decoding_table))
