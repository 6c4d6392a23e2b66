from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from config.assets import texts

register = template.Library()


@register.simple_tag
def module(entry: str, *imported_later: str) -> SafeString:
    """Runs a module, and announces all that it will import, which a browser would otherwise find a level at a time."""
    return (_module_tags if settings.DEBUG else _kept_module_tags)(entry, *imported_later)


@register.simple_tag
def catalog() -> SafeString:
    """Gives `gettext` to the modules that follow it."""
    name = texts.catalog_name(get_language() or settings.LANGUAGE_CODE)
    return format_html('<script defer src="{}"></script>', static(name))


def _module_tags(entry: str, *imported_later: str) -> SafeString:
    imported = ((static(name),) for name in texts.modules_under(entry, *imported_later)[1:])
    announcements = format_html_join("", '<link rel="modulepreload" href="{}">', imported)
    return format_html('<script type="module" src="{}"></script>{}', static(entry), announcements)


_kept_module_tags = cache(_module_tags)
