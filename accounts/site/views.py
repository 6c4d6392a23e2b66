from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.site.selectors import current_settings


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    if not current_settings().terms:
        raise Http404
    return render(request, "site/terms.html")
