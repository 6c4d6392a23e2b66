"""The position editor. It is sent by GET, so every position has a link."""

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.common.errors import MAX_TYPED_LENGTH
from engine.catalog import endgames, puzzles
from engine.errors import IllegalAction
from tables.puzzles.wording import card_name
from tables.wording import refusal_text

_HANDS: Final = ("own", "second", "third")  # in the order of play


class _CardsField(forms.CharField):
    def __init__(self, placeholder: StrOrPromise = "", **options: Any) -> None:
        attributes = {"placeholder": placeholder, "autocomplete": "off", "spellcheck": "false"}
        super().__init__(max_length=MAX_TYPED_LENGTH, widget=forms.TextInput(attributes), **options)


class PositionForm(forms.Form):
    own = _CardsField(label=pgettext_lazy("editor", "Your cards"))
    second = _CardsField(label=pgettext_lazy("editor", "The next player’s cards"))
    third = _CardsField(
        _("Leave it empty if two play"), label=pgettext_lazy("editor", "The third player’s cards"), required=False
    )
    landlord = forms.TypedChoiceField(
        label=_("Who is the landlord?"),
        choices=[(0, pgettext_lazy("editor", "You")), (1, _("The next player")), (2, _("The third player"))],
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    to_beat = _CardsField(
        _("Leave it empty if you lead"), label=pgettext_lazy("editor", "The play to beat"), required=False
    )
    passes = forms.TypedChoiceField(
        label=_("Who played it?"),
        choices=[(0, _("The player before you")), (1, _("The next player, and the third passed"))],
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    no_rocket_kickers = forms.BooleanField(label=_("Both jokers may not be kickers"), required=False)

    position: endgames.WrittenEndgame  # once the form is valid, with its cards written plainly

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        hands = tuple(typed[name] for name in _HANDS if typed[name])
        # Choices that need a third hand or a play to beat may be left over from an earlier position.
        passes = (typed["passes"] or 0) if typed["to_beat"] and typed["third"] else 0
        landlord = min(typed["landlord"] or 0, len(hands) - 1)
        rocket_kickers = not typed["no_rocket_kickers"]
        position = endgames.WrittenEndgame(hands, landlord, 0, typed["to_beat"] or None, passes, rocket_kickers)
        try:
            self.position = puzzles.Board.of(*position.read()).written()
        except IllegalAction as refusal:
            self._explain(refusal)

    def _explain(self, refusal: IllegalAction) -> None:
        """The engine names the fields of its JSON, and we name those of the form."""
        names = {"to_beat": "to_beat", **{f"hands[{seat}]": name for seat, name in enumerate(_HANDS)}}
        name = names.get(str(refusal.facts.get("field")))
        if name:
            refusal.facts["field"] = str(self[name].label)
        if "name" in refusal.facts:
            refusal.facts["name"] = card_name(str(refusal.facts["name"]))
        is_no_play = refusal.code == "bad_endgame"
        self.add_error(name, _("These cards are not one play.") if is_no_play else refusal_text(refusal))
