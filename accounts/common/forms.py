"""How every form is rendered, and a mixin for saving only the fields that were changed."""

from typing import Any

from django.forms import BaseForm, BoundField
from django.forms.renderers import TemplatesSetting


class SiteField(BoundField):
    @property
    def initial_input(self) -> str:
        """The hidden input with the initial value. Only a template that does not use `{{ field }}` needs this."""
        return self.as_hidden(only_initial=True) if self.field.show_hidden_initial else ""


class SiteRenderer(TemplatesSetting):
    """Makes `{{ form }}` use the site's own form and field templates."""

    form_template_name = "site/form.html"
    field_template_name = "site/field.html"
    bound_field_class = SiteField


class ChangesOnly(BaseForm):
    """A mixin for a form that edits stored values. Saving only its `changes` keeps other people's concurrent edits.

    Each field sends its initial value in a hidden input. A subclass that adds fields must then call `remember_initial`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.remember_initial()

    def remember_initial(self) -> None:
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
