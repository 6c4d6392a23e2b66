"""Which encoding a text file is in.

That bytes are valid in an encoding proves little: 郑伟 in GBK is also valid UTF-8. General detectors need more
text than a short list has, so each reading is priced by how surprising it is as a list of names.
"""

import codecs
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.clubs.rosters.roster import Note, Unreadable, listed
from accounts.clubs.rosters.words import SURNAMES


class Encoding(NamedTuple):
    label: str
    codec: str
    rarity: int


ENCODINGS = {
    "utf-8": Encoding("UTF-8", "utf-8", 0),
    "gb18030": Encoding("GBK / GB18030", "gb18030", 2),
    "big5": Encoding("Big5", "cp950", 12),
    "utf-16-le": Encoding("UTF-16 LE", "utf-16-le", 14),
    "utf-16-be": Encoding("UTF-16 BE", "utf-16-be", 18),
    "windows-1252": Encoding("Windows-1252", "cp1252", 6),
}
_SPELLINGS = {
    **{name.replace("-", ""): name for name in ENCODINGS},
    **dict.fromkeys(["gbk", "gb2312", "cp936"], "gb18030"),
    **dict.fromkeys(["cp1252", "latin1", "iso88591"], "windows-1252"),
    "utf8sig": "utf-8",
    "utf16": "utf-16-le",
    "cp950": "big5",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
_BEYOND_ASCII = re.compile(rb"[^\t\n\r -~]")
_JUNK = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\ufffd\ue000-\uf8ff]")
_SAMPLE_BYTES = 4096
# Prices are roughly in bits. Readings this close to the best one are worth a look.
_CLOSE = 12
_NONSENSE = 40


class Decoded(NamedTuple):
    text: str
    encoding: str
    alternatives: list[str]
    notes: list[Note]


def decode(data: bytes, wanted: str | None = None) -> Decoded:
    """A byte-order mark settles the matter. Otherwise `wanted` does, and failing that the likeliest reading."""
    chosen = _known(wanted) if wanted else None
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            message = _("The file itself says that it is %(encoding)s, so it was read as that.")
            overruled = chosen is not None and chosen[:6] != name[:6]
            notes = [Note("encoding_marked", message % {"encoding": name.upper()})] if overruled else []
            return Decoded(_as_text(data.removeprefix(mark).decode(name, "replace")), name, [], notes)
    plausible = _plausible(data)
    if chosen:
        return Decoded(_exactly(data, chosen), chosen, [name for name in plausible if name != chosen], [])
    best, *others = plausible
    return Decoded(_as_text(_read(data, best)), best, others, _doubts(best, others))


def _known(spelling: str) -> str:
    name = _SPELLINGS.get(re.sub("[-_ ]", "", spelling.lower()))
    if name is None:
        message = _("That encoding is not known. Choose one of: %(encodings)s.") % {"encodings": listed(ENCODINGS)}
        raise Unreadable("unknown_encoding", message)
    return name


def _read(data: bytes, name: str) -> str:
    return data.decode(ENCODINGS[name].codec, "replace")


def _fits(data: bytes, name: str) -> bool:
    return "\ufffd" not in _read(data, name)


def _exactly(data: bytes, name: str) -> str:
    try:
        return data.decode(ENCODINGS[name].codec)
    except UnicodeDecodeError:
        message = _("This file is not in %(encoding)s. Choose another encoding, or let it be detected.")
        raise Unreadable("wrong_encoding", message % {"encoding": ENCODINGS[name].label}) from None


def _as_text(text: str) -> str:
    sample = text.rstrip("\0")[:_SAMPLE_BYTES]
    if len(_JUNK.findall(sample)) > 2 + len(sample) / 25:
        message = _("This file is not a list of names. Upload an .xlsx, .csv or .txt file, or paste the names.")
        raise Unreadable("not_a_roster", message)
    return text


def _plausible(data: bytes) -> list[str]:
    """The likeliest encoding, then any that come close. Valid UTF-8 is always mentioned."""
    first = _BEYOND_ASCII.search(data)
    if first is None:
        return ["utf-8"]
    start = max(0, first.start() - 16) // 2 * 2  # an even offset keeps UTF-16 in step
    sample = data[start : start + _SAMPLE_BYTES]
    prices = {name: encoding.rarity + _price(_read(sample, name)) for name, encoding in ENCODINGS.items()}
    best, *others = sorted(prices, key=prices.__getitem__)
    close = [
        name for name in others if prices[name] <= prices[best] + _CLOSE or (name == "utf-8" and b"\0" not in data)
    ]
    return [best, *(name for name in close if _fits(data, name) and _read(data, name) != _read(data, best))]


def _doubts(best: str, others: list[str]) -> list[Note]:
    message = _(
        "This file does not say how it is encoded, and is valid as %(others)s too. It was read as %(encoding)s, "
        "which gives the likeliest names. If they look wrong, switch the encoding."
    )
    labels = {"encoding": ENCODINGS[best].label, "others": listed(ENCODINGS[name].label for name in others)}
    return [Note("ambiguous_encoding", message % labels)] if others else []


def _price(text: str) -> int:
    return sum(_step(before, character) for before, character in zip(f"\n{text}", text, strict=False))


def _step(before: str, character: str) -> int:
    """The price of a character, given the one before it."""
    script, last = _script(character), _script(before)
    if not script:
        return _sign_price(character)
    change = 8 if last and last != script else 0
    if script == "CJK":
        return change + (6 if not last and character in SURNAMES else _han_price(character))
    if character.isascii():
        return change + 5
    if before.islower() and character.isupper():
        change += 8
    if script == "LATIN":
        return change + (9 if last and before.isascii() else 14)
    if script == "HANGUL":
        return change + 15
    return change + (7 if last == script else 16)


@lru_cache(maxsize=4096)
def _script(character: str) -> str:
    """Empty for anything but a letter."""
    return unicodedata.name(character, "?").split()[0] if character.isalpha() else ""


def _sign_price(character: str) -> int:
    if character in "\t\r\n ,":
        return 2
    if character == "\ufffd" or (unicodedata.category(character)[0] == "C" and character != "\u200d"):
        return _NONSENSE
    if character.isascii():
        return 5
    is_usual = character in "·、。“”‘’—…【】\u3000\u00a0\u200d\ufe0f" or "！" <= character <= "～"
    return 10 if is_usual or character >= "\U0001f000" else 20


def _han_price(character: str) -> int:
    """GB2312 and Big5 each put their everyday characters in a block of their own."""
    simplified = character.encode("gb2312", "ignore")
    if b"\xb0" <= simplified < b"\xd8":
        return 11
    if b"\xa4" <= character.encode("big5", "ignore") < b"\xc7":
        return 13
    return 14 if simplified else 18
