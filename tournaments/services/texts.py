from django.utils.translation import gettext as _

from accounts.clubs.services.texts import clean_text
from accounts.site import characters
from accounts.site.fields import InvalidField


def required_line(field: str, typed: str, most: int) -> str:
    line = clean_text(field, " ".join(typed.split()), most)
    if not characters.is_visible(line):
        raise InvalidField(field, f"{field}_required", _("Please fill this in."))
    return line
