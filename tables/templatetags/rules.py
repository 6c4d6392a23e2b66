from collections.abc import Mapping

from django import template
from django.urls import reverse

from tables.wording.games import by_path

register = template.Library()


@register.simple_tag
def rules_url(rules: Mapping[str, object], options: Mapping[str, object]) -> str:
    """The game's rules page, with these rules' figures. The query is a `RulesForm`'s data, and names no table."""
    values = {path: str(value).lower() for path, value in by_path({**rules, **options})}
    return reverse("tables:rules", args=[values.pop("game")], query=values)
