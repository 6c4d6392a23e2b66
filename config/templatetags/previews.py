"""The tags from which a chat app makes a link's preview."""

from html import unescape

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def titles(content: str, site: str) -> SafeString:
    """Writes the title twice, which a `block` alone cannot."""
    return format_html(
        '<title>{0} · {1}</title><meta property="og:title" itemprop="name" content="{0}">'
        '<meta property="og:site_name" content="{1}">',
        _as_text(content),
        site,
    )


@register.simple_block_tag
def description(content: str) -> SafeString:
    tag = '<meta name="description" property="og:description" itemprop="description" content="{}">'
    return format_html(tag, _as_text(content))


@register.simple_block_tag(takes_context=True)
def preview_url(context: Context, content: str) -> str:
    """`content` names a file in `sharing/previews/`. The address must be whole, so a page with no request has none."""
    if "request" not in context:
        return ""
    return str(context["request"].build_absolute_uri(static(f"site/sharing/previews/{content.strip()}.jpg")))


def _as_text(markup: str) -> str:
    """A block's variables are escaped already, but its translations are not."""
    return " ".join(unescape(markup).split())
