from django.forms import Form

from accounts.site.errors import Refused
from accounts.site.fields import InvalidField


def show_refusal(form: Form, refusal: Refused) -> None:
    """Beside its field if the form has that field, else above the form."""
    field = refusal.field if isinstance(refusal, InvalidField) and refusal.field in form.fields else None
    form.add_error(field, refusal.message)
