"""Cards by rank as people type them: "3 3 10 k", "３３ＴＫ" or "3、3、十、K、大王"."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Final

from engine.classic.endgame.plays import Packed, pack
from engine.classic.ranks import NAMES
from engine.errors import Malformed

MOST_CARDS: Final = 20  # in one hand

_JOKER: Final = "王"  # either one
_WORDS: Final = {
    **dict.fromkeys(("大小王", "小大王", "王炸", "双王", "火箭"), "XD"),
    **dict.fromkeys(("大王", "大鬼", "大"), "D"),
    **dict.fromkeys(("小王", "小鬼", "小"), "X"),
    **dict.fromkeys(("鬼", "W"), _JOKER),
    **dict.fromkeys(("10", "0", "十"), "T"),
    "勾": "J",
    "钩": "J",
    "圈": "Q",
    "尖": "A",
}
_WORD: Final = re.compile("|".join(_WORDS))  # the longer of two that start alike is listed first
_FILLER: Final = re.compile(r"[\s,、.。;/|+\-♠♥♣♦\ufe0f\u200b\ufeff]")


def read_piles(written: Mapping[str, str]) -> dict[str, Packed]:
    """All the piles of one table, by the name of their field. Raises `Malformed`."""
    piles = {field: _names(text, field) for field, text in written.items()}
    spare = [joker for joker in "XD" if joker not in "".join(piles.values())]
    vague = [field for field, names in piles.items() if _JOKER in names]
    if len(vague) > 1 and len(spare) > 1:
        raise Malformed("which_joker", field=vague[0])
    # Any other unnamed joker is the one that is left, or else it plays the same as either.
    jokers = iter(spare)
    return {
        field: pack(NAMES.index(next(jokers, "D") if name == _JOKER else name) for name in names)
        for field, names in piles.items()
    }


def _names(written: str, field: str) -> str:
    plain = unicodedata.normalize("NFKC", written).upper()
    names = _FILLER.sub("", _WORD.sub(lambda word: _WORDS[word[0]], plain))
    if not set(names) <= {*NAMES, _JOKER}:
        raise Malformed("bad_ranks", field=field)
    if not 0 < len(names) <= MOST_CARDS:
        raise Malformed("bad_hand_size", field=field, count=MOST_CARDS)
    return names
