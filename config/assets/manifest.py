"""What a phone needs to put the site on its home screen."""

from typing import Final

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.site import live_settings

_FELT_DARK: Final = "#0d3b2e"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    # The drawing keeps within the middle, so the same picture survives whatever shape a launcher cuts it to.
    icons = [
        {"src": static(f"site/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": live_settings.current().name,
        "description": _("Play Dou Dizhu online"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "theme_color": _FELT_DARK,
        "background_color": _FELT_DARK,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
