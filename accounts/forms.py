"""The account forms. The services do the validation, so each field is named after a service's argument."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.avatars import Avatar
from accounts.common.errors import MAX_TYPED_LENGTH, InvalidField

# A phone would otherwise capitalise or "correct" what must be typed exactly.
_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _username_field(help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.TextInput({**_VERBATIM, "autocomplete": "username"})
    return forms.CharField(label=_("Username"), help_text=help_text, max_length=MAX_TYPED_LENGTH, widget=widget)


def _password_field(label: StrOrPromise, autocomplete: str, help_text: StrOrPromise = "") -> forms.CharField:
    # `render_value` keeps the password in the form, so that a mistake in another field does not mean typing it again.
    widget = forms.PasswordInput({**_VERBATIM, "autocomplete": autocomplete}, render_value=True)
    return forms.CharField(label=label, help_text=help_text, max_length=MAX_TYPED_LENGTH, strip=False, widget=widget)


def _new_password_field(label: StrOrPromise) -> forms.CharField:
    return _password_field(label, "new-password", _("At least 8 characters."))


class _DisplayNameField(forms.CharField):
    def __init__(self, label: StrOrPromise, help_text: StrOrPromise) -> None:
        widget = forms.TextInput({"autocomplete": "nickname"})
        super().__init__(label=label, help_text=help_text, required=False, max_length=MAX_TYPED_LENGTH, widget=widget)

    def clean(self, value: Any) -> str:
        try:
            return names.clean_display_name(super().clean(value))
        except InvalidField as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None


class MergeSlipAccountField(forms.BooleanField):
    """Asks someone who logs in over a slip's account whether that account is theirs too."""

    def __init__(self, name: str) -> None:
        super().__init__(
            label=_("I am “%(name)s”: move those hands and clubs to my account") % {"name": name},
            help_text=_("Leave this off if that is somebody else. They will be logged out here, and need a new slip."),
            required=False,
        )


class GuestForm(forms.Form):
    display_name = _DisplayNameField(_("Display name (optional)"), _("What others see at the table."))


class SignUpForm(forms.Form):
    username = _username_field(_("For logging in. Chinese characters, letters or digits."))
    password = _new_password_field(_("Password"))
    display_name = _DisplayNameField(
        _("Display name (optional)"), _("What others see at the table. Emoji are welcome.")
    )


class LoginForm(forms.Form):
    username = _username_field()
    password = _password_field(_("Password"), "current-password")


class RecoverForm(forms.Form):
    username = _username_field()
    recovery_code = forms.CharField(
        label=_("Recovery code"),
        help_text=_("The 16 letters and digits that you saved when you signed up."),
        max_length=MAX_TYPED_LENGTH,
        widget=forms.TextInput({**_VERBATIM, "autocapitalize": "characters", "autocomplete": "off"}),
    )
    password = _new_password_field(_("New password"))


class ProfileForm(forms.Form):
    display_name = _DisplayNameField(_("Display name"), _("What others see at the table. Emoji are welcome."))


class AvatarForm(forms.Form):
    avatar = forms.ChoiceField(
        choices=Avatar.choices,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose one of the options shown.")),
    )


class ConfirmPasswordForm(forms.Form):
    current_password = _password_field(_("Current password"), "current-password")


class ChangePasswordForm(ConfirmPasswordForm):
    password = _new_password_field(_("New password"))
