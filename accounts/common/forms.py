"""What every form shares: its look, and saving only what was changed."""

from typing import Any

from django.forms import BaseForm, BoundField
from django.forms.renderers import TemplatesSetting


class SiteField(BoundField):
    @property
    def initial_input(self) -> str:
        """For a template that draws the field piece by piece: `{{ field }}` includes this by itself."""
        return self.as_hidden(only_initial=True) if self.field.show_hidden_initial else ""


class SiteRenderer(TemplatesSetting):
    """Every form and field looks the same without a template having to say how."""

    form_template_name = "site/form.html"
    field_template_name = "site/field.html"
    bound_field_class = SiteField


class ChangesOnly(BaseForm):
    """For a form that edits something stored. Saving its `changes` never undoes what others did while it was open.

    Each field carries the value that it was opened with. A subclass that adds fields calls `remember_initial` after.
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
