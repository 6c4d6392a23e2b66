"""The addresses that leave the site on paper or in a chat."""

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from accounts.clubs.models import Club


def invitation_url(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("clubs:invitation", args=[club.pk, club.invite_code]))


def slip_url(request: HttpRequest, code: str) -> str:
    return request.build_absolute_uri(reverse("clubs:slip", args=[code]))


def is_local(request: HttpRequest) -> bool:
    """Whether these addresses would lead a phone to itself, because the site was opened as localhost."""
    domain, _port = split_domain_port(request.get_host())
    return domain in ("localhost", "[::1]", "0.0.0.0") or domain.startswith("127.")
