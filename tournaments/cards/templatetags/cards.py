from django import template

from tournaments.cards import wording

register = template.Library()
register.filter("signed", wording.signed)
