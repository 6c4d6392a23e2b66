from typing import Any

from rest_framework import serializers


class Body(serializers.Serializer[Any]):
    """What a request may hold."""

    @classmethod
    def parse(cls, data: object, *, partial: bool = False) -> dict[str, Any]:
        """The arguments for a service. Raises `ValidationError`."""
        body = cls(data=data, partial=partial)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)
