from functools import cache

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from accounts.common import json
from config.openapi.sockets import asyncapi_from


@cache
def document() -> bytes:
    """The schema as JSON. It is cached, because it is slow to generate and anybody may ask for it."""
    with translation.override("en"):
        return json.encode(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


@cache
def socket_document() -> bytes:
    return json.encode(asyncapi_from(msgspec.json.decode(document())))


@require_safe
@gzip_page
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(document(), content_type="application/json")


@require_safe
@gzip_page
def asyncapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(socket_document(), content_type="application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
