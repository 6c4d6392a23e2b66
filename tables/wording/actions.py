"""What a seat did, for an account of a hand."""

from collections.abc import Mapping
from typing import Any, Final

from django.utils.translation import pgettext_lazy

from tables.wording.facts import sentence
from tables.wording.glossary import Glossary

# By type, or more narrowly by type and value, or by phase and type.
_ACTIONS: Final[Glossary] = {
    "swap": pgettext_lazy("action", "gives away %(cards)s"),
    "pass": pgettext_lazy("action", "passes"),
    "bid:pass": pgettext_lazy("action", "does not bid"),
    "bid": pgettext_lazy("action", "bids %(value)s"),
    "bid=spring": pgettext_lazy("action", "bids spring"),
    "double=True": pgettext_lazy("action", "doubles"),
    "double=False": pgettext_lazy("action", "does not double"),
    "trump": pgettext_lazy("action", "names %(suit)s as trump"),
    "trump=none": pgettext_lazy("action", "names no trump suit"),
    "kitty=True": pgettext_lazy("action", "takes the kitty"),
    "kitty=False": pgettext_lazy("action", "leaves the kitty"),
    "bury": pgettext_lazy("action", "buries %(cards)s"),
    "play": pgettext_lazy("action", "plays %(cards)s"),
    "spring=True": pgettext_lazy("action", "plays on for spring"),
    "spring=False": pgettext_lazy("action", "stops with the bid made"),
}
_VALUE_NAMES: Final = {"trump": "suit"}  # by type, where `value` is a fact that has words of its own


def action_text(action: Mapping[str, Any], phase: str) -> str:
    """What follows the player's name, for an action in a record's form that was taken in `phase`."""
    kind = action["type"]
    narrower = (f"{kind}={action.get('value')}", f"{phase}:{kind}")
    code = next((code for code in narrower if code in _ACTIONS), kind)
    facts = {
        _VALUE_NAMES.get(kind, name) if name == "value" else name: tuple(value) if name == "cards" else value
        for name, value in action.items()
        if name not in ("type", "seat")
    }
    return sentence(_ACTIONS, code, facts)
