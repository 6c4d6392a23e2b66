import regex
from django.utils.translation import gettext as _

from accounts.clubs.services.texts import clean_text
from accounts.site.fields import InvalidField

_VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}]")


def required_line(field: str, typed: str, most: int) -> str:
    line = clean_text(field, " ".join(typed.split()), most)
    if not _VISIBLE.search(line):
        raise InvalidField(field, f"{field}_required", _("Please fill this in."))
    return line
