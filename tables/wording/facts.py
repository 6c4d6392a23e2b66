"""The facts of a refusal or a remark, ready to go into a sentence."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from engine.cards import Cards
from tables.wording.cards import cards_text, shape_name, suit_name
from tables.wording.glossary import Glossary, spell_out

Fact = int | str | Cards


def sentence(glossary: Glossary, code: str, facts: Mapping[str, Fact], names: Sequence[str] = ()) -> str:
    """A code that is new, or that comes without the facts that its sentence needs, is spelled out with its facts."""
    words = {name: _in_words(name, fact, names) for name, fact in facts.items()}
    try:
        return glossary[code] % words
    except KeyError:
        details = ", ".join(map(str, words.values()))
        return f"{spell_out(code)}: {details}" if details else spell_out(code)


def seat_name(seat: int) -> str:
    """For a player whose name is not known. The number is the record's."""
    return _("Seat %(number)d") % {"number": seat}


def _in_words(name: str, fact: Fact, names: Sequence[str]) -> int | str:
    match name, fact:
        case "seat", int(seat):
            return names[seat] if 0 <= seat < len(names) else seat_name(seat)
        case "suit", str(suit):
            return suit_name(suit)
        case "shape", str(shape):
            return shape_name(shape)
    return cards_text(fact) if isinstance(fact, tuple) else fact
