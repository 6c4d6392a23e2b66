"""Pictures of cards, drawn by `tables/cards.css`."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.cards import Card, rank_of, suit_of
from tables.wording import cards_text

register = template.Library()


@register.simple_tag
def cards(names: str) -> SafeString:
    """`{% cards "3s 3h X" %}` is a fan of those cards."""
    held = names.split()
    pictures = format_html_join("", "{}", ((_picture(card),) for card in held))
    return format_html('<span class="fan" role="img" aria-label="{}">{}</span>', cards_text(held), pictures)


def _picture(card: Card) -> SafeString:
    suit = format_html(' data-suit="{}"', suit_of(card)) if suit_of(card) else ""
    return format_html('<span class="card" data-rank="{}"{}></span>', rank_of(card), suit)
