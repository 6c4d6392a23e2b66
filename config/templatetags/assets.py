"""Tags that load JavaScript modules and their translations."""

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
    """Run a module, and preload all its imports. Otherwise the browser needs a round trip for each level."""
    return (_module_tags if settings.DEBUG else _cached_module_tags)(entry, *imported_later)


@register.simple_tag
def catalog() -> SafeString:
    """Load the translations, and define `gettext` for the modules that follow."""
    name = texts.catalog_name(get_language() or settings.LANGUAGE_CODE)
    return format_html('<script defer src="{}"></script>', static(name))


def _module_tags(entry: str, *imported_later: str) -> SafeString:
    imported = ((static(name),) for name in texts.modules_under(entry, *imported_later)[1:])
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imported)
    return format_html('<script type="module" src="{}"></script>{}', static(entry), preloads)


_cached_module_tags = cache(_module_tags)
