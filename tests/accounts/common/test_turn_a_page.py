from base64 import b64encode

import pytest
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from accounts.common.api import Pagination
from accounts.models import User


@pytest.mark.django_db
@pytest.mark.parametrize("ordering", ["pk", "last_login"])
def test_a_cursor_that_does_not_fit_its_list_is_not_found(rf, ordering):
    pages = Pagination()
    pages.ordering = ordering
    request = Request(rf.get("/", {"cursor": b64encode(b"p=nonsense").decode()}))
    with pytest.raises(NotFound):
        pages.paginate_queryset(User.objects.all(), request)
