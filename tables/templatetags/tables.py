"""Template tags that draw cards, write scores and link to a table's rules."""

from collections.abc import Mapping

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.cards import Card, rank_of, suit_of
from tables.wording import cards_text
from tables.wording.games import by_path

register = template.Library()


@register.simple_tag
def cards(names: str) -> SafeString:
    """`{% cards "3s 3h X" %}` draws those cards as a fan. The page needs `tables/cards.css`."""
    held = names.split()
    pictures = format_html_join("", "{}", ((_picture(card),) for card in held))
    return format_html('<span class="fan" role="img" aria-label="{}">{}</span>', cards_text(held), pictures)


@register.filter
def signed(points: int) -> str:
    """Writes a score with its sign: +3, −3 or 0."""
    return f"{points:+d}".replace("-", "−") if points else "0"


@register.simple_tag
def rules_url(rules: Mapping[str, object], options: Mapping[str, object]) -> str:
    """Links to the game's rules page, showing these rules. The query is a `RulesForm`'s data, with no table id."""
    values = {path: str(value).lower() for path, value in by_path({**rules, **options})}
    return reverse("tables:rules", args=[values.pop("game")], query=values)


def _picture(card: Card) -> SafeString:
    suit = format_html(' data-suit="{}"', suit_of(card)) if suit_of(card) else ""
    return format_html('<span class="card" data-rank="{}"{}></span>', rank_of(card), suit)
