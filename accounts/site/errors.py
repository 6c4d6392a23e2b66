"""How a service says no, whichever door the request came through."""

from http import HTTPStatus

from django_stubs_ext import StrOrPromise


class Refused(Exception):
    """Nothing was changed. `code` is stable; `message` is for a person, in their language."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, code: str, message: StrOrPromise) -> None:
        super().__init__(code)
        self.code = code
        self.message = str(message)

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}

    @property
    def headers(self) -> dict[str, str]:
        return {}


class Forbidden(Refused):
    status = HTTPStatus.FORBIDDEN


class Missing(Refused):
    status = HTTPStatus.NOT_FOUND


class Conflict(Refused):
    """The request was sound, but the world has moved on."""

    status = HTTPStatus.CONFLICT


class Throttled(Refused):
    """The same request may succeed after `seconds`."""

    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, code: str, message: StrOrPromise, seconds: int) -> None:
        super().__init__(code, message)
        self.seconds = seconds

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}
